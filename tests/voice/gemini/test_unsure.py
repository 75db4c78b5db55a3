"""Kai works whichever way each unsure point about the real server turns out."""

import asyncio
from dataclasses import fields

import probatio
import pytest

from custom_components.kai.voice.brain import Exchange
from tests.standins.gemini import Answer, Quirks

from .common import Tool, Toolbox, interrupt, until

SWITCHES = [field.name for field in fields(Quirks)]


@pytest.mark.parametrize("on", [[], *([name] for name in SWITCHES), SWITCHES], ids=str)
async def test_a_conversation_with_a_tool_an_interruption_and_text(kai, gemini, on):
    gemini.quirks = Quirks(**dict.fromkeys(on, True))
    tools = [Tool("tides", {probatio.Required("day"): str})]
    calls = [("tides", {"day": "today"})]
    history = [Exchange("Hello", "Hi.")]
    gemini.script(
        Answer("Lights", "On.", calls=calls),
        Answer("The tide?", "It is high.", calls=calls),
        Answer(said="Goodbye."),
    )

    stuck = Toolbox(tools, gate=asyncio.Event())
    task, _ = kai.start(toolbox=stuck)
    await until(lambda: stuck.calls)
    await interrupt(task)
    toolbox = Toolbox(tools)
    spoken = await kai.ask(history=history, toolbox=toolbox)
    typed = await kai.ask("Bye", history=history)

    assert (spoken.heard, spoken.said) == ("The tide?", "It is high.")
    assert typed.said == "Goodbye."
    assert toolbox.calls == calls
    assert stuck.cancelled == ["tides"]
    assert gemini.refusals == []
    assert kai.search == [True] * 3
