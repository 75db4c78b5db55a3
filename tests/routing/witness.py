"""One turn through Kai's assistant, with a record of what the model itself did."""

from dataclasses import dataclass, field

from homeassistant.exceptions import ServiceValidationError

from custom_components.kai.tools.toolbox import Toolbox
from custom_components.kai.voice.assistant import Assistant
from custom_components.kai.voice.brain import BrainError, PartialReply, Problem
from custom_components.kai.voice.budget import Budget
from custom_components.kai.voice.pipeline import PipelineBrain
from custom_components.kai.voice.promises import find_empty_promise

_CONVERSATION = "eval"


def short_name(tool_name):
    """Return a tool's name as cases give it, which is without its integration."""
    return tool_name.rpartition("__")[2]


@dataclass
class Call:
    tool: str
    args: dict
    invalid: str = ""
    """Why one of Kai's tools could not take the arguments."""


@dataclass
class Turn(PartialReply):
    calls: list[Call] = field(default_factory=list)
    said: str = ""
    empty_promise: bool = False
    failure: str | None = None

    def add_caption(self, text):
        self.said += text


class Witness(Toolbox):
    """A toolbox that notes the model's calls, and a brain that notes its words.

    The assistant hears neither words nor failure. So it has no promise to make good
    and no question to pass to the pipeline, and neither is taken for the model's work.
    """

    def __init__(self, home, gemini):
        super().__init__(home.hass, device_id=home.device_id)
        self._gemini = gemini
        self._turn = Turn()

    async def ask(self, case):
        """Return the turn that a case's question gets."""
        hass = self.caller.hass
        assistant = Assistant(
            hass,
            gemini=self,
            pipeline=PipelineBrain(hass, None),
            budget=Budget(hass, 0),
            learner=None,
            owners_words="",
            on_bad_key=lambda: None,
        )
        for heard, said in case.history:
            assistant.histories.get(_CONVERSATION).add(heard, said, None)
        try:
            await assistant.async_answer(_CONVERSATION, case.say, self, PartialReply())
        except BrainError as err:
            self._turn.failure = err.problem
        return self._turn

    async def answer(self, request, _reply):
        turn = self._turn
        try:
            await self._gemini.answer(request, turn)
        except BrainError as err:
            turn.failure = err.problem
            return
        if not (turn.calls or turn.said.strip()):
            # Speech came with no transcript, so there is nothing to judge.
            turn.failure = Problem.NO_ANSWER
        promise = find_empty_promise(self.words, request.question, turn.said, self.done)
        turn.empty_promise = promise is not None

    async def call(self, name, args):
        self._turn.calls.append(Call(short_name(name), args))
        return await super().call(name, args)

    async def async_run(self, use):
        try:
            return await super().async_run(use)
        except ServiceValidationError as err:
            for call in self._turn.calls if err.translation_key == "bad_field" else ():
                if (call.tool, call.args) == (use.tool.name, use.args):
                    call.invalid = err.translation_placeholders["error"]
            raise
