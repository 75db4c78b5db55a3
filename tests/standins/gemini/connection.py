"""One socket: its set-up, and what the client sends on it."""

import asyncio
import math
import time

from websockets import ConnectionClosed

from .faults import Close, Moment, RefusalError
from .rules import check_content, check_setup, decode_audio, parse, require
from .script import Question, Session, text_of
from .turn import Calls, ModelTurn
from .wire import Wire, sleep_until

QUICK_RESTART = 0.25


class Connection:
    """Holds the client to the protocol, and starts a model turn for each question."""

    def __init__(self, gemini, socket):
        self.gemini = gemini
        self.wire = Wire(socket)
        self.session = None
        self.model = None
        self.calls = Calls(self)
        self._socket = socket
        self._tasks = asyncio.TaskGroup()
        self._turn = None
        self._question = None
        self._activity_ended_at = -math.inf
        self._seeding = False

    async def serve(self):
        try:
            async with self._tasks:
                await self._converse()
        except* ConnectionClosed:
            pass
        finally:
            if self.session:
                self.session.closed = True

    async def _converse(self):
        handlers = {
            "realtimeInput": self._on_realtime_input,
            "clientContent": self._on_client_content,
            "toolResponse": self.calls.on_response,
        }
        try:
            await self._set_up(*await self._receive())
            while True:
                kind, body = await self._receive()
                require(kind in handlers, Close.INVALID_ARGUMENT)
                await handlers[kind](body)
        except RefusalError as refusal:
            self.gemini.refusals.append(refusal.reason)
            await self.wire.close(refusal.code, refusal.reason)
            raise self._socket.protocol.close_exc from None

    async def _receive(self):
        try:
            async with asyncio.timeout(self.gemini.idle_timeout):
                return parse(await self._socket.recv())
        except TimeoutError:
            await self.wire.fail(Close.IDLE)

    async def _set_up(self, kind, setup):
        gemini = self.gemini
        ready_at = time.monotonic() + gemini.setup_delay
        require(kind == "setup", Close.INVALID_ARGUMENT)
        busy = len(self._socket.server.connections) > 1
        self.session = Session(setup, bool(self._socket.protocol.extensions))
        gemini.sessions.append(self.session)
        if gemini.setup_faults:
            await self.wire.fail(gemini.setup_faults.popleft())
        key = self._socket.request.headers.get("x-goog-api-key")
        require(key, Close.NO_KEY)
        require(key == gemini.api_key, Close.BAD_KEY)
        self.model = check_setup(self.session)
        require(not (busy and gemini.quirks.one_session_at_a_time), Close.QUOTA)
        if not gemini.quirks.search_quota_at_question:
            self._check_search_quota()
        self._seeding = setup.get("historyConfig", {}).get(
            "initialHistoryInClientContent", False
        )
        await self._wait_in_silence(ready_at)
        await self.wire.send(setupComplete={})

    async def _wait_in_silence(self, ready_at):
        """Refuse whatever the client sends before its set-up is answered."""
        try:
            async with asyncio.timeout(ready_at - time.monotonic() - 0.002):
                await self._socket.recv()
        except TimeoutError:
            await sleep_until(ready_at)
        else:
            raise RefusalError(*Close.INVALID_ARGUMENT.value)

    def _check_search_quota(self):
        require(self.gemini.search_quota or not self.session.search, Close.QUOTA)

    async def _on_realtime_input(self, body):
        config = self.session.setup.get("realtimeInputConfig", {})
        manual = config.get("automaticActivityDetection", {}).get("disabled")
        require(manual, "Automatic activity detection is not supported")
        require(not self._seeding, Close.PRECONDITION)
        match body:
            case {"activityStart": _}:
                await self._on_activity_start()
            case {"audio": blob}:
                await self._on_audio(decode_audio(blob))
            case {"activityEnd": _}:
                await self._on_activity_end()
            case {"text": text} if self.gemini.quirks.takes_realtime_text:
                await self._on_text(text)
            case _:
                raise RefusalError(*Close.PRECONDITION.value)

    async def _on_activity_start(self):
        quirks = self.gemini.quirks
        quick = time.monotonic() - self._activity_ended_at < QUICK_RESTART
        require(self._question is None, Close.PRECONDITION)
        require(not (quick and quirks.refuses_quick_restart), Close.PRECONDITION)
        await self._interrupt()
        self._question = Question(self.session)
        self.gemini.questions.append(self._question)
        if quirks.voice_activity:
            await self.wire.send(voiceActivity={"type": "ACTIVITY_START"})

    async def _on_audio(self, pcm):
        if self._question is None:
            require(self.gemini.quirks.ignores_stray_audio, Close.INVALID_ARGUMENT)
            return
        self._question.audio += pcm
        answers = self.gemini.answers
        if answers and answers[0].fault and answers[0].at is Moment.LISTENING:
            # In the background, as a close waits for frames that must still be read.
            self._tasks.create_task(self.wire.fail(answers.popleft().fault))
            async for _ in self._socket:
                pass
            raise self._socket.protocol.close_exc

    async def _on_activity_end(self):
        question, self._question = self._question, None
        require(question and question.audio, Close.PRECONDITION)
        self._answer(question)
        self._activity_ended_at = question.ended_at
        if self.gemini.quirks.voice_activity:
            await self.wire.send(voiceActivity={"type": "ACTIVITY_END"})

    async def _on_client_content(self, body):
        quirks = self.gemini.quirks
        turns = body.get("turns", [])
        check_content(turns)
        require(self._question is None, Close.PRECONDITION)
        require(
            not (self._turn and quirks.refuses_later_content), Close.INVALID_ARGUMENT
        )
        said = [(turn["role"], text_of(turn)) for turn in turns]
        complete = body.get("turnComplete", False)
        if complete and not self._seeding:
            self.session.history += said[:-1]
            await self._on_text(said[-1][1] if said else "")
            return
        self.session.history += said
        self._seeding = self._seeding and not complete
        if quirks.open_content_interrupts:
            await self._interrupt()

    async def _on_text(self, text):
        if self.model.text_interrupts:
            await self._interrupt()
        elif self._turn:
            await self._turn
        question = Question(self.session, text=text)
        self.gemini.questions.append(question)
        self._answer(question)

    def _answer(self, question):
        question.ended_at = time.monotonic()
        self._check_search_quota()
        answers = self.gemini.answers
        answer = answers.popleft() if answers else self.gemini.unscripted
        self._turn = self._tasks.create_task(ModelTurn(self, question, answer).play())
        if answer.go_away is not None:
            self._tasks.create_task(self._close_after(answer.go_away))

    async def _close_after(self, seconds):
        await asyncio.sleep(seconds)
        await self.wire.fail(Close.GO_AWAY)

    async def _interrupt(self):
        if self._turn is None or self._turn.done():
            return
        self._turn.cancel()
        await self.calls.interrupt()
        await self.wire.content(interrupted=True)
        await self.wire.content(turnComplete=True)
