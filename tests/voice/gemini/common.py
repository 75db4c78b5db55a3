"""The other side of the brain's contract: a question, a reply and a toolbox."""

import asyncio
from dataclasses import dataclass, field

from homeassistant.helpers import llm
import probatio
import pytest

from custom_components.kai.voice.brain import BrainError, Request

QUESTION = bytes(range(256)) * 25


class Recording:
    """A spoken question, which is over at once unless it is `held`."""

    def __init__(self, *chunks, held=False, error=None):
        self._chunks = list(chunks)
        self._held = held
        self._error = error
        self._changed = asyncio.Event()

    def say(self, pcm):
        self._chunks.append(pcm)
        self._changed.set()

    def release(self):
        self._held = False
        self._changed.set()

    async def __aiter__(self):
        index = 0
        while self._held or index < len(self._chunks):
            if index < len(self._chunks):
                yield self._chunks[index]
                index += 1
            else:
                self._changed.clear()
                await self._changed.wait()
        if self._error:
            raise self._error


@dataclass
class Reply:
    heard: str = ""
    said: str = ""
    speech: bytes = b""
    flushed: int = 0
    """How much of the speech had come at the last flush."""

    def add_heard(self, text):
        self.heard += text

    def add_caption(self, text):
        self.said += text

    def add_speech(self, pcm):
        self.speech += pcm

    def flush_speech(self):
        self.flushed = len(self.speech)


class Tool(llm.Tool):
    def __init__(self, name, fields=None, description="Does it."):
        self.name = name
        self.description = description
        self.parameters = probatio.Schema({} if fields is None else fields)

    async def async_call(self, hass, tool_input, llm_context):
        raise AssertionError("The brain must go through the toolbox")


@dataclass
class Toolbox:
    """Records calls. While `gate` is set to an event, each waits for it."""

    tools: list = field(default_factory=lambda: [Tool("light"), Tool("tides")])
    custom_serializer: object = llm.selector_serializer
    gate: asyncio.Event | None = None
    result: dict | None = None
    calls: list = field(default_factory=list)
    cancelled: list = field(default_factory=list)

    async def call(self, name, args):
        self.calls.append((name, args))
        try:
            if self.gate:
                await self.gate.wait()
        except asyncio.CancelledError:
            self.cancelled.append(name)
            raise
        return {"ran": name} if self.result is None else self.result


class Asker:
    """Asks a brain questions, and keeps what it reports."""

    def __init__(self):
        self.brain = None
        self.tokens = []
        self.search = []

    def start(self, question=None, *, history=(), toolbox=None, instructions="Be Kai."):
        """Return the task of a turn, and its reply so far."""
        request = Request(
            question=Recording(QUESTION) if question is None else question,
            conversation_id="conversation",
            history=history,
            instructions=instructions,
            toolbox=toolbox or Toolbox(),
        )
        reply = Reply()
        return asyncio.create_task(self.brain.answer(request, reply)), reply

    async def ask(self, *args, **kwargs):
        task, reply = self.start(*args, **kwargs)
        await finished(task)
        return reply


async def finished(task):
    """Await a turn, failing the test if it never ends."""
    async with asyncio.timeout(30):
        await task


async def problem_of(turn):
    """Return why a turn failed."""
    with pytest.raises(BrainError) as caught:
        await finished(turn)
    return caught.value.problem


async def interrupt(task):
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.002)
