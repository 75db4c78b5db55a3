"""A model that says it has done or will do something, when no tool did."""

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ..base.card import Card, Icon
from ..base.plain import split_sentences
from ..base.wording import Promise, sentences
from ..tools.handoff import ASK_AGENT
from ..tools.sentences import async_match_sentence
from ..tools.tool import Use
from ..tools.toolbox import Toolbox

# "I'll look into that" before an answer is only a manner of speaking.
_LAST_SENTENCES = 2


def _broken_promise(heard: str, said: str, toolbox: Toolbox) -> Promise | None:
    words = toolbox.words
    # "Did you set my alarm?" is rightly answered with what an earlier turn did.
    if words.about_the_past.match(words.trim(heard)):
        return None
    stated = [
        it
        for it in split_sentences(said.replace("\u2019", "'"))
        if not words.only_offers.search(it)
    ]
    for promise in words.promises:
        is_kept = not toolbox.done.isdisjoint(promise.kept_by)
        recent = stated[-_LAST_SENTENCES:] if promise.is_research else stated
        if not is_kept and any(map(promise.pattern.search, recent)):
            return promise
    return None


async def async_make_good(
    hass: HomeAssistant, heard: str, said: str, toolbox: Toolbox
) -> str:
    """Do what was promised, or else take it back. Return what must be said as well."""
    if (promise := _broken_promise(heard, said, toolbox)) is None:
        return ""
    words = toolbox.words
    use = await async_match_sentence(hass, heard, words)
    if use is None or use.open_field or use.tool.name not in promise.kept_by:
        can_hand_off = (
            promise.is_research and toolbox.caller.kit.hermes and heard.strip()
        )
        use = Use(ASK_AGENT, {"task": heard}) if can_hand_off else None
    why = ""
    if use is not None and not toolbox.is_automated:
        try:
            result = await toolbox.async_run(use)
        except HomeAssistantError as err:
            why = str(err)
        else:
            # What was stored may differ from what the model said, so it is read back.
            return "" if use.tool is ASK_AGENT else result.speech
    correction = words(
        "promise.not_doing" if promise.is_research else "promise.not_done"
    )
    toolbox.show(Card(words("promise.card"), (why or correction,), Icon.ERROR))
    return sentences(correction, why)
