"""Each stick's settings. HA keeps them, so that they can change while it sleeps."""

import asyncio
from dataclasses import dataclass
from typing import Any

from homeassistant.core import HomeAssistant, State

from .durable import DurableStore

PERSON = "person"
# The owner of whatever is nobody's in particular.
HOUSEHOLD = ""


def person_id(person: State) -> str:
    """Return the id that a person keeps through a change of name."""
    return str(person.attributes.get("id", person.entity_id))


@dataclass(frozen=True, slots=True, kw_only=True)
class StickSettings:
    """One stick's settings. With no owner, it is the household's."""

    owner: str | None = None
    volume: int = 70
    brightness: int = 40
    speaker: bool = True
    microphone: bool = True
    keep_awake: bool = False
    # A stick that nobody uses still learns of new reminders, settings and tides.
    check_in_hours: int = 12


class Settings:
    """Stores what differs from the defaults, by device id."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Start with the defaults."""
        self.store = DurableStore[dict[str, dict[str, Any]]](hass, "sticks")
        self._hass = hass
        self._by_device: dict[str, dict[str, Any]] = {}
        self._lock = asyncio.Lock()

    async def async_load(self) -> None:
        """Read what was stored."""
        self._by_device = await self.store.async_load() or {}

    def of(self, device_id: str | None) -> StickSettings:
        """Return a stick's settings."""
        return StickSettings(**self._by_device.get(device_id or "", {}))

    async def async_change(self, device_id: str, **changes: Any) -> None:
        """Change some of a stick's settings, or raise if they cannot be stored."""
        async with self._lock:
            changed = self._by_device.get(device_id, {}) | changes
            by_device = self._by_device | {device_id: changed}
            await self.store.async_commit(by_device)
            self._by_device = by_device

    def person(self, owner: str) -> State | None:
        """Return the person whom something is filed under."""
        people = self._hass.states.async_all(PERSON)
        return next((person for person in people if person_id(person) == owner), None)

    def owner(self, device_id: str | None, user_id: str | None = None) -> State | None:
        """Return a stick's owner, or the person who is logged in as a user."""
        if owner := self.of(device_id).owner:
            return self.person(owner)
        people = self._hass.states.async_all(PERSON) if user_id else []
        return next(
            (it for it in people if it.attributes.get("user_id") == user_id), None
        )
