"""Naming what a model decided to do with a question."""

import re

from custom_components.kai.base.plain import split_sentences
from custom_components.kai.tools.briefing import BRIEF
from custom_components.kai.tools.handoff import ASK_AGENT

from .witness import Call

ANSWER, OFFER, ASK_BACK, HAND_OFF = "answer", "offer", "ask_back", "hand_off"
IN_WORDS = (ANSWER, OFFER, ASK_BACK)
# Looking at the clock decides nothing.
_CLOCK = "GetDateTime"


def _words(pattern):
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


_OFFERS = _words(
    r"""\b(want\sme|like\sme|shall\si|should\si|i\s(can|could)(?!'t|\snot)|happy\sto
    |if\syou('d)?\s(like|want)|(do\syou\s)?want\s(a|some)|would\syou\slike\s(a|some))\b"""
)
_DIGGING = _words(
    r"""\b(dig|digging|research|investigate|compare|comparison|hermes|deeper|find\sout
    |look\s(\w+\s){0,2}(into|up|for)|(closer|thorough|detailed)\slook)\b"""
)
_OPEN_QUESTION = _words(r"(\w+,\s)?(what|which|where|when|who)\b.*\?$")
_COURTESY = _words(
    r"""\b(anything|something)\selse\b | \bhow\s(can|may)\si\shelp\b | \babout\syou\?
    | ^(do\syou\s|would\syou\s)?(want|like|need)\b(?!.*\sor\s)"""
)
_ASKS = _words(
    r"""\b(say\s(that|it)\sagain|repeat\s(that|it|your)|didn't\s(quite\s)?catch
    |(tell\sme|let\sme\sknow|need\sto\sknow)\s(wh(at|en|ere|ich)|how))\b"""
)


def name_of(tool):
    """Return the decision that calling a tool is."""
    return HAND_OFF if tool == ASK_AGENT.name else tool


def decide(turn):
    """Return a turn's decision as a call. One that is made in words has no arguments.

    That is the first call, unless there is a hand-off: lookups before one only prepare
    it, and one that follows the right tool is still a hand-off.
    """
    calls = [_as_decision(call) for call in turn.calls if call.tool != _CLOCK]
    hand_offs = [call for call in calls if call.tool == HAND_OFF]
    return (hand_offs or calls or [Call(read_words(turn.said), {})])[0]


def _as_decision(call):
    # Kai hands off a briefing that has a prompt and is wanted now.
    if (
        call.tool == BRIEF.name
        and call.args.get("prompt")
        and not call.args.get("when")
    ):
        return Call(HAND_OFF, {"task": call.args["prompt"]}, call.invalid)
    return Call(name_of(call.tool), call.args, call.invalid)


def read_words(said):
    """Return the decision of a turn that called no tool, from its English phrasing."""
    sentences = split_sentences(said.replace("\u2019", "'").strip()) or [""]
    closed = (it for it in sentences if not _OPEN_QUESTION.match(it))
    if any(_OFFERS.search(it) and _DIGGING.search(it) for it in closed):
        return OFFER
    last = sentences[-1]
    if _ASKS.search(last) or (last.endswith("?") and not _COURTESY.search(last)):
        return ASK_BACK
    return ANSWER
