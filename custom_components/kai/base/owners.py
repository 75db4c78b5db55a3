"""Whose each stick is."""

import asyncio

from homeassistant.core import HomeAssistant, State

from .durable import DurableStore

PERSON = "person"


def person_id(person: State) -> str:
    """Return the id that a person keeps through a change of name."""
    return str(person.attributes.get("id", person.entity_id))


class Owners:
    """Maps sticks to HA's people. A stick with no owner is the household's."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Start with no owners."""
        self.store = DurableStore[dict[str, str]](hass, "owners")
        self._hass = hass
        self._by_device: dict[str, str] = {}
        self._lock = asyncio.Lock()

    async def async_load(self) -> None:
        """Read what was stored."""
        self._by_device = await self.store.async_load() or {}

    async def async_set(self, device_id: str, person: State | None) -> None:
        """Give a stick to a person, or back to the household."""
        async with self._lock:
            owners = {**self._by_device}
            owners.pop(device_id, None)
            if person is not None:
                owners[device_id] = person_id(person)
            await self.store.async_commit(owners)
            self._by_device = owners

    def find(self, device_id: str | None, user_id: str | None = None) -> State | None:
        """Return a stick's owner, or the person who is logged in as a user."""
        owner = self._by_device.get(device_id or "")
        for person in self._hass.states.async_all(PERSON):
            if person_id(person) == owner or (
                user_id and not owner and person.attributes.get("user_id") == user_id
            ):
                return person
        return None
