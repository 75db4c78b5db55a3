"""HA's own timers, which it forgets at a restart, as items of the agenda."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any, Final

from homeassistant.components.intent import (
    TimerEventType,
    TimerInfo,
    async_register_timer_handler,
)
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import intent
from homeassistant.util import dt as dt_util

from ..agenda.items import MAX_TEXT_CHARACTERS, Kind
from ..base.wording import Words, async_get_words, sentences
from ..when import Schedule
from .foresight import Reading
from .kit import async_get_kit
from .registry import TOOLS
from .scheduling import new_item, whole_second
from .tool import Caller, Use

_CHANGES = {
    intent.INTENT_INCREASE_TIMER: "add",
    intent.INTENT_DECREASE_TIMER: "remove",
    intent.INTENT_PAUSE_TIMER: "pause",
    intent.INTENT_UNPAUSE_TIMER: "resume",
}
TIMER_INTENTS: Final = {
    *_CHANGES,
    intent.INTENT_START_TIMER,
    intent.INTENT_CANCEL_TIMER,
    intent.INTENT_CANCEL_ALL_TIMERS,
    intent.INTENT_TIMER_STATUS,
}


def _length(slots: Mapping[str, Any], prefix: str = "") -> str:
    units = ("hours", "minutes", "seconds")
    length = timedelta(**{unit: float(slots.get(prefix + unit) or 0) for unit in units})
    return f"{length.total_seconds():.0f} seconds" if length else ""


def timer_use(readings: Iterable[Reading], words: Words) -> Use | None:
    """Return the use of a tool that one of HA's timer sentences comes to."""
    for reading in readings:
        slots, name = reading.slots, reading.intent_type
        # A timer that runs a command rings nowhere, and stays with HA.
        if (
            slots is None
            or name not in TIMER_INTENTS
            or slots.get("conversation_command")
        ):
            continue
        timer, label = (
            words.entry("agenda.kinds.timer")[0],
            str(slots.get("name", "")).strip(),
        )
        what = f"{_length(slots, 'start_')} {label} {timer}".strip()
        if name == intent.INTENT_START_TIMER:
            args = {"message": label or sentences(timer), "when": _length(slots)}
            return Use(TOOLS["remind"], {**args, "kind": Kind.TIMER})
        if name in _CHANGES:
            args = {"change": _CHANGES[name], "what": what, "amount": _length(slots)}
            return Use(TOOLS["adjust_timer"], args)
        if name == intent.INTENT_CANCEL_ALL_TIMERS:
            what = f"{words.entry('agenda.words_for_all')[0]} {what}"
        is_asking = name == intent.INTENT_TIMER_STATUS
        return Use(TOOLS["list_agenda" if is_asking else "cancel"], {"what": what})
    return None


@callback
def async_take_timers(hass: HomeAssistant, device_id: str) -> CALLBACK_TYPE:
    """Take the timers that reach HA for a stick without passing through Kai."""
    return async_register_timer_handler(hass, device_id, partial(_follow, hass))


@callback
def _follow(hass: HomeAssistant, event: TimerEventType, timer: TimerInfo) -> None:
    if timer.conversation_command or event is TimerEventType.FINISHED:
        return
    kit, words, now = async_get_kit(hass), async_get_words(hass), dt_util.utcnow()
    owner = kit.settings.owner(timer.device_id)
    left = timedelta(seconds=timer.seconds_left)
    item = new_item(
        Caller(hass, kit, words, owner, timer.device_id),
        Kind.TIMER,
        (timer.name or sentences(words.entry("agenda.kinds.timer")[0]))[
            :MAX_TEXT_CHARACTERS
        ],
        Schedule(
            whole_second(now + left), None, timedelta(seconds=timer.created_seconds)
        ),
        timer.id,
        paused_with=None if timer.is_active else left,
    )
    if event is TimerEventType.CANCELLED:
        kit.agenda.ledger.async_note(lambda book: book.cancel(item))
    else:
        kit.agenda.ledger.async_note(lambda book: book.put(item, now))
