"""The brain made of an Assist pipeline's parts."""

from homeassistant.components import assist_pipeline
from homeassistant.core import HomeAssistant

from ..brain import BrainError, Problem, Reply, Request, Speech
from .middle import async_respond
from .speech import Voice, async_transcribe, has_engines


class PipelineBrain:
    """Takes hearing and a voice from a pipeline, and runs the middle itself.

    HA's own run ends a question at a pause, and runs intents past the guard.
    """

    def __init__(self, hass: HomeAssistant, pipeline_id: str | None) -> None:
        """Use a pipeline, or with no id, whichever is HA's preferred one."""
        self._hass = hass
        self._pipeline_id = pipeline_id

    @property
    def has_speech(self) -> bool:
        """Return whether the pipeline can hear and speak."""
        try:
            return has_engines(self._hass, self._pipeline)
        except BrainError:
            return False

    async def answer(self, request: Request, reply: Reply) -> None:
        """Answer one question. A typed one gets text alone."""
        hass, pipeline = self._hass, self._pipeline
        if isinstance(text := request.question, str):
            await async_respond(hass, pipeline, request, text, reply.add_caption)
            return
        async with Voice(hass, pipeline, reply) as voice:
            text = await async_transcribe(hass, pipeline, text)
            reply.add_heard(text)
            await async_respond(hass, pipeline, request, text, voice.say)

    async def async_say(self, text: str, reply: Reply) -> None:
        """Speak a fixed text, or raise BrainError."""
        async with Voice(self._hass, self._pipeline, reply) as voice:
            voice.say(text)

    async def async_transcribe(self, speech: Speech) -> str:
        """Return the words of a recording, or raise BrainError."""
        return await async_transcribe(self._hass, self._pipeline, speech)

    @property
    def _pipeline(self) -> assist_pipeline.Pipeline:
        try:
            return assist_pipeline.async_get_pipeline(self._hass, self._pipeline_id)
        except assist_pipeline.PipelineNotFound as err:
            raise BrainError(Problem.NO_PIPELINE) from err
