"""A model that says it has done or will do something, when no tool did."""

from collections.abc import Set as AbstractSet
import re

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ..base.card import Card, Icon
from ..base.plain import split_sentences
from ..base.wording import Promise, Words, sentences
from ..tools.handoff import ASK_AGENT
from ..tools.memory import FORGET
from ..tools.sentences import async_match_sentence
from ..tools.tool import Use
from .brain import Request

# After these, the answer quotes words that are not the model's own.
_QUOTING_TOOLS = frozenset({"check_inbox", "list_agenda", "list_notes"})
_QUOTE = re.compile(r'["\u201c][^"\u201d]*["\u201d]')
_SHORTEST_WORDS = 3
_LONGEST_CONFIRMATION_WORDS = 12


def find_empty_promise(
    words: Words,
    heard: str,
    said: str,
    done: AbstractSet[str],
    before: AbstractSet[str] = frozenset(),
) -> Promise | None:
    """Return what an answer claims, that neither this turn nor the last has done."""
    heard = words.trim(heard)
    is_command = words.command.match(heard) is not None
    if done & _QUOTING_TOOLS or (
        not is_command and words.asks_for_no_deed.match(heard)
    ):
        return None
    all_said = split_sentences(_QUOTE.sub("", said.replace("\u2019", "'")))
    stated = [it for it in all_said if not words.only_offers.search(it)]
    for promise in words.promises:
        # A new command needs a deed of its own.
        if not promise.kept_by.isdisjoint(done if is_command else {*done, *before}):
            continue
        for sentence in filter(promise.pattern.search, stated):
            # "I'll look into that" before an answer is only a manner of speaking.
            after = " ".join(all_said[all_said.index(sentence) + 1 :])
            is_answered = len(
                after.split()
            ) >= _SHORTEST_WORDS and not words.about_itself.match(after)
            if not (promise.is_research and is_answered):
                return promise
    is_brief = len(said.split()) <= _LONGEST_CONFIRMATION_WORDS and stated == all_said
    if (
        is_command
        and is_brief
        and not done
        and words.sounds_done.search(" ".join(stated))
    ):
        return Promise(words.sounds_done, frozenset(), is_research=False)
    return None


async def _async_what_was_asked(
    hass: HomeAssistant, heard: str, request: Request, *, is_research: bool
) -> Use | None:
    """Return the use of a tool that would keep a promise, where that is certain."""
    toolbox = request.toolbox
    if use := await async_match_sentence(hass, heard, toolbox.words):
        # What is erased cannot be read back and put right.
        is_safe = use.tool.acts and not use.open_field and use.tool is not FORGET
        return use if is_safe else None
    if not (is_research and toolbox.caller.kit.hermes):
        return None
    # A bare "yes" accepts an offer that was made about the line before.
    lines = (heard, *(it.heard for it in request.history[-1:]))
    task = next((it for it in lines if len(it.split()) >= _SHORTEST_WORDS), None)
    return Use(ASK_AGENT, {"task": task}) if task else None


async def async_make_good(
    hass: HomeAssistant, heard: str, said: str, request: Request
) -> str:
    """Do what was promised, or else take it back. Return what must be said as well."""
    toolbox, words = request.toolbox, request.toolbox.words
    before = {tool for exchange in request.history[-1:] for tool in exchange.tools}
    promise = find_empty_promise(words, heard, said, toolbox.done, before)
    # A request for approval is read back next, and says what is so.
    if promise is None or toolbox.request is not None:
        return ""
    is_research = promise.is_research and not words.command.match(words.trim(heard))
    use, why = (
        await _async_what_was_asked(hass, heard, request, is_research=is_research),
        "",
    )
    if use is not None and not toolbox.bar:
        try:
            result = await toolbox.async_run(use)
        except HomeAssistantError as err:
            why = str(err)
        else:
            # What was stored may differ from what the model said, so it is read back.
            return "" if use.tool is ASK_AGENT else result.speech
    correction = words("promise.not_doing" if is_research else "promise.not_done")
    toolbox.show(Card(words("promise.card"), (why or correction,), Icon.ERROR))
    return sentences(correction, why)
