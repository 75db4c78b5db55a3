"""The model's side of a turn: transcripts, tool calls and speech."""

import asyncio
import base64
from itertools import count
import math
import re
import time

from .faults import Close, Moment
from .rules import require
from .script import SPEECH_BYTES_PER_SECOND, tone_for
from .wire import sleep_until

_CHUNK_SECONDS = 0.04
_CHUNK_BYTES = round(SPEECH_BYTES_PER_SECOND * _CHUNK_SECONDS)
_WORDS_PER_FRAGMENT = 3


def _fragments(text):
    """Cut a transcript as Gemini does: a few words each, led by their space."""
    return re.findall(rf"(?:\s*\S+){{1,{_WORDS_PER_FRAGMENT}}}", text)


class Calls:
    """The tool calls of one socket, which no other socket can answer."""

    def __init__(self, connection):
        self._connection = connection
        self._quirks = connection.gemini.quirks
        self._ids = count(1)
        self._pending = {}
        self._cancelled = set()

    def is_blocking(self, name):
        behaviors = self._connection.model.behaviors
        declared = self._connection.session.tools.get(name, {}).get("behavior")
        behavior = declared if declared in behaviors else behaviors[0]
        return behavior == "BLOCKING" and not self._quirks.ignores_blocking

    def open(self, name, args):
        """Return a FunctionCall, and the future of its FunctionResponse."""
        declaration = self._connection.session.tools.get(name, {})
        if self._quirks.ignores_json_schema and "parametersJsonSchema" in declaration:
            args = {}
        call = {"id": f"call-{next(self._ids)}", "name": name, "args": args}
        future = asyncio.get_running_loop().create_future()
        self._pending[call["id"]] = name, future
        return call, future

    async def cancel(self, ids):
        for call_id in ids:
            del self._pending[call_id]
        self._cancelled.update(ids)
        if ids:
            await self._connection.wire.send(toolCallCancellation={"ids": ids})

    async def interrupt(self):
        survive = self._quirks.calls_survive_interruption
        await self.cancel(
            [
                call_id
                for call_id, (name, _) in self._pending.items()
                if self.is_blocking(name) or not survive
            ]
        )

    async def on_response(self, body):
        for response in body.get("functionResponses", ()):
            call_id = response.get("id")
            if call_id in self._cancelled:
                require(not self._quirks.refuses_cancelled_result, Close.PRECONDITION)
                continue
            name, future = self._pending.pop(call_id, (None, None))
            require(future and response.get("name") == name, Close.INVALID_ARGUMENT)
            require(isinstance(response.get("response"), dict), Close.INVALID_ARGUMENT)
            require(
                "scheduling" not in response
                or not self._connection.model.refuses_blocking,
                "scheduling is not supported",
            )
            if not future.done():
                future.set_result(response)

    def is_silent(self, response):
        """Tell whether the model is to say nothing about a result."""
        scheduling = response.get("scheduling")
        if self._quirks.reads_nested_scheduling:
            scheduling = scheduling or response["response"].get("scheduling")
        return scheduling == "SILENT" and not self.is_blocking(response["name"])


class ModelTurn:
    """Plays one Answer."""

    def __init__(self, connection, question, answer):
        self._gemini = connection.gemini
        self._model = connection.model
        self._setup = connection.session.setup
        self._wire = connection.wire
        self._calls = connection.calls
        self._question = question
        self._answer = answer
        self._played_at = 0.0

    async def play(self):
        answer = self._answer
        await self._begin()
        await self._reach(Moment.HEARD)
        await self._speak(answer.preamble)
        silent = False
        for calls in filter(None, (answer.calls, answer.then_calls)):
            silent = await self._call(calls)
        if silent:
            return
        said = answer.said
        if callable(said):
            said = said(self._question.results)
        await self._speak(said, answer.speech)
        await self._end(tokens=answer.tokens)
        if answer.late_transcripts:
            await self._transcribe_question()
            for fragment in self._transcript("outputTranscription", said):
                await self._wire.content(**fragment)
        if answer.again:
            await self._speak(answer.again)
            await self._end(tokens=answer.tokens)

    async def _reach(self, moment):
        if self._answer.fault and self._answer.at is moment:
            await self._wire.fail(self._answer.fault)

    async def _begin(self):
        if self._answer.go_away is not None:
            await self._wire.send(goAway={"timeLeft": f"{self._answer.go_away}s"})
        if not self._answer.late_transcripts:
            await self._transcribe_question()
        await self._wire.content()
        if self._gemini.quirks.unknown_frames:
            await self._wire.send()
            await self._wire.send(somethingNew={"value": 1})
            await self._wire.content(somethingNew=True)
            await self._wire.send(sessionResumptionUpdate={"resumable": False})
        if self._model.thoughts:
            thought = {"text": "**Weighing the question**", "thought": True}
            await self._wire.content(modelTurn={"parts": [thought]})

    async def _transcribe_question(self):
        if self._question.audio:
            for fragment in self._transcript("inputTranscription", self._answer.heard):
                await self._wire.content(**fragment)

    def _transcript(self, kind, text):
        if kind.replace("Transcription", "AudioTranscription") not in self._setup:
            return []
        parts = [{kind: {"text": fragment}} for fragment in _fragments(text)]
        if parts and self._gemini.quirks.finishes_transcripts:
            parts[-1][kind]["finished"] = True
        return parts

    async def _think(self):
        await sleep_until(self._question.ended_at + self._gemini.answer_delay)

    async def _call(self, wanted):
        """Make one round of calls, and tell whether their results ask for silence."""
        answer = self._answer
        calls, futures = zip(*(self._calls.open(*call) for call in wanted), strict=True)
        await self._think()
        if answer.repeat_calls:
            parts = [{"functionCall": call} for call in calls]
            await self._wire.content(modelTurn={"parts": parts})
            await self._wire.send(toolCall={"functionCalls": calls})
        await self._wire.send(toolCall={"functionCalls": calls})
        await self._reach(Moment.CALLED)
        if answer.cancel_calls:
            await self._calls.cancel([call["id"] for call in calls])
            return False
        if not all(self._calls.is_blocking(name) for name, _ in wanted):
            await self._speak(answer.filler)
            await self._end(status="IN_PROGRESS")
        responses = await asyncio.gather(*futures)
        self._question.results += [response["response"] for response in responses]
        await self._reach(Moment.ANSWERED)
        return all(map(self._calls.is_silent, responses))

    def _frames(self, text, pcm):
        """Return the serverContent frames that go with each chunk of speech."""
        starts = range(0, len(pcm), _CHUNK_BYTES)
        late = self._answer.late_transcripts
        fragments = [] if late else self._transcript("outputTranscription", text)
        frames = [[] for _ in starts]
        for index, fragment in enumerate(fragments):
            frames[index * len(frames) // len(fragments)].append(fragment)
        for captions, start in zip(frames, starts, strict=True):
            blob = {
                "mimeType": "audio/pcm;rate=24000",
                "data": base64.b64encode(pcm[start : start + _CHUNK_BYTES]).decode(),
            }
            audio = {"modelTurn": {"parts": [{"inlineData": blob}]}}
            if captions and self._model.combined_frames:
                captions[0] |= audio
            else:
                captions.insert(0, audio)
        return frames[: len(frames) // 2] if self._answer.cut_short else frames

    async def _speak(self, text, speech=b""):
        frames = self._frames(text, speech or tone_for(text))
        if not frames:
            return
        await self._think()
        speed = self._gemini.speed
        start = time.monotonic()
        if self._question.first_audio_at is None:
            self._question.first_audio_at = start
        if speed < math.inf:
            self._played_at = max(start, self._played_at) + len(frames) * _CHUNK_SECONDS
        for index, contents in enumerate(frames, 1):
            for content in contents:
                await self._wire.content(**content)
            await self._reach(Moment.SPEAKING)
            await asyncio.sleep(
                start + index * _CHUNK_SECONDS / speed - time.monotonic()
            )

    async def _end(self, *, status="IDLE", tokens=None):
        if not self._answer.cut_short:
            await self._wire.content(generationComplete=True)
        if tokens is not None:
            await self._reach(Moment.GENERATED)
        await asyncio.sleep(self._played_at - time.monotonic())
        message = {"serverContent": {"turnComplete": True}}
        if self._model.interaction_status:
            message["serverContent"]["interactionStatus"] = status
        if tokens is not None:
            message["usageMetadata"] = {"totalTokenCount": tokens}
        await self._wire.send(**message)
