"""What the guard has stopped, put to the owner and done only on their approval."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, Platform
from homeassistant.core import Context, HomeAssistant, State
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import intent

from ..agenda.approvals import MAX_REQUEST_BYTES, Petition
from ..base.card import Card, Icon
from ..base.wording import Words

_ON, _OFF, _TOGGLE = intent.INTENT_TURN_ON, intent.INTENT_TURN_OFF, intent.INTENT_TOGGLE
# The action that each intent comes to. Nothing else can be approved.
_ACTIONS: dict[str, Mapping[str, str]] = {
    Platform.ALARM_CONTROL_PANEL: {_OFF: "alarm_disarm"},
    Platform.COVER: {
        _ON: "open_cover",
        "HassOpenCover": "open_cover",
        intent.INTENT_SET_POSITION: "set_cover_position",
    },
    Platform.LOCK: {_OFF: "unlock"},
    Platform.SCENE: {_ON: "turn_on"},
    Platform.SWITCH: {_ON: "turn_on", _OFF: "turn_off", _TOGGLE: "toggle"},
    "script": {_ON: "turn_on"},
}


@dataclass(frozen=True, slots=True)
class Deed:
    """One action on one entity, so that what is read back is all that is done."""

    target: State
    action: str
    details: Mapping[str, Any]
    do: Callable[[], Awaitable[object]]

    @classmethod
    def of_intent(
        cls,
        hass: HomeAssistant,
        target: State,
        intent_type: str,
        slots: Mapping[str, Any],
        context: Context | None,
    ) -> Deed | None:
        """Return what an intent would do to an entity, if that can be approved."""
        if (action := _ACTIONS.get(target.domain, {}).get(intent_type)) is None:
            return None
        details = {name: int(slots[name]) for name in ("position",) if name in slots}
        fields = {ATTR_ENTITY_ID: target.entity_id, **details}
        do = partial(
            hass.services.async_call, target.domain, action, fields, True, context
        )
        return cls(target, action, details, do)

    def request(self, words: Words) -> Petition | None:
        """Return the question to the owner, unless it is too long to read back."""
        action = "run" if self.target.domain == "script" else self.action
        deed = words(f"approval.deed.{action}", name=self.target.name)
        if details := ", ".join(
            f"{name} {value}" for name, value in self.details.items()
        ):
            deed = words("approval.with", deed=deed, details=details)
        if not deed.isprintable() or len(deed.encode()) > MAX_REQUEST_BYTES:
            return None

        async def carry_out() -> tuple[str, Card]:
            try:
                await self.do()
            except HomeAssistantError as err:
                return words("approval.failed"), Card(
                    words("failed"), (deed, str(err)), Icon.ERROR
                )
            return words("approval.done"), Card(words("home.title"), (deed,), Icon.HOME)

        card = Card(words("approval.card.title"), (deed,), Icon.LOCK)
        return Petition(words("approval.question", deed=deed), card, carry_out)
