"""How the models differ, and what nobody knows for sure about them."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Model:
    """What a model accepts at set-up, and how it behaves afterwards."""

    behaviors: tuple[str, ...] = ("BLOCKING", "NON_BLOCKING")
    """How it can call a tool, its default first."""
    refuses_blocking: bool = False
    thinking: str | None = None
    """The one field of thinkingConfig that it takes."""
    needs_thinking: bool = False
    interaction_status: bool = False
    combined_frames: bool = True
    """Whether a transcript shares a frame with its audio."""
    thoughts: bool = False
    text_interrupts: bool = True


_ASYNC_FIRST = ("NON_BLOCKING", "BLOCKING")

MODELS = {
    "gemini-4-live": Model(behaviors=_ASYNC_FIRST, thinking="thinkingLevel"),
    "gemini-3.8-live": Model(behaviors=_ASYNC_FIRST),
    "gemini-3.8-live-extended-thinking": Model(
        behaviors=("NON_BLOCKING",),
        refuses_blocking=True,
        thinking="thinkingLevel",
        needs_thinking=True,
        interaction_status=True,
    ),
    "gemini-3.1-flash-live-preview": Model(
        behaviors=("BLOCKING",), thinking="thinkingLevel"
    ),
    "gemini-2.5-flash-native-audio-preview-12-2025": Model(
        thinking="thinkingBudget",
        combined_frames=False,
        thoughts=True,
        text_interrupts=False,
    ),
}


@dataclass(kw_only=True)
class Quirks:
    """Points on which the sources conflict or are silent. Kai must bear both ways."""

    ignores_stray_audio: bool = False
    """Audio outside an activity is dropped, not refused."""
    takes_realtime_text: bool = False
    """Realtime text may be mixed with manual activity markers."""
    refuses_quick_restart: bool = False
    """An activity may not start within 250 ms of the last one's end."""
    refuses_later_content: bool = False
    """clientContent is refused once the model has had a turn."""
    open_content_interrupts: bool = False
    """clientContent interrupts even without turnComplete."""
    ignores_json_schema: bool = False
    """A tool declared with parametersJsonSchema is called with no arguments."""
    ignores_blocking: bool = False
    """Every call is asynchronous, whatever was declared."""
    reads_nested_scheduling: bool = False
    """`scheduling` also counts inside a tool's `response`."""
    calls_survive_interruption: bool = False
    """An interruption does not cancel pending asynchronous calls."""
    refuses_cancelled_result: bool = False
    """A result for a cancelled call closes the socket."""
    search_quota_at_question: bool = False
    """Missing Search quota closes the socket at the question, not at set-up."""
    one_session_at_a_time: bool = False
    """A second socket is refused for quota."""
    voice_activity: bool = False
    """Activity markers are echoed as voiceActivity."""
    finishes_transcripts: bool = False
    """The last part of a transcript has `finished`."""
    unknown_frames: bool = False
    """Frames of a kind that the SDK does not know come with each answer."""
