"""The household's notes, and the trip that each owner is on."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import TypedDict

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from ..base.durable import Kept
from ..base.errors import limited, refusal
from ..base.text import fold

MAX_NOTES = 20_000
MAX_NOTE_CHARACTERS = 4000
MAX_TRIP_CHARACTERS = 100


class Note(TypedDict):
    """A note as it is stored. It is replaced, never changed."""

    id: str
    text: str
    time: str
    trip: str | None
    done: bool


class _Book(TypedDict):
    notes: list[Note]
    # By the owner's id, with "" for the household.
    trips: dict[str, str]


_fold = lru_cache(maxsize=2 * MAX_NOTES)(fold)


class Notes:
    """Changes in memory only once the change is on disk."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Start empty."""
        self.kept = Kept(hass, "notes", _Book(notes=[], trips={}))
        self._hass = hass

    async def async_load(self) -> None:
        """Read what was stored, and get it ready for searching."""
        await self.kept.async_load()
        await self._hass.async_add_executor_job(self.find, None, "-")

    def find(self, trip: str | None = None, search: str | None = None) -> list[Note]:
        """Return the notes of a trip that hold every word searched, newest first."""
        notes = self.kept.data["notes"][::-1]
        if trip is not None:
            notes = [note for note in notes if note["trip"] == trip]
        for word in fold(search or "").split():
            notes = [
                note
                for note in notes
                if word in _fold(note["text"]) or word in _fold(note["trip"] or "")
            ]
        return notes

    def trips(self) -> list[str]:
        """Return the name of each trip that has notes or is under way, latest first."""
        noted = (note["trip"] for note in reversed(self.kept.data["notes"]))
        return list(
            dict.fromkeys(filter(None, (*noted, *self.kept.data["trips"].values())))
        )

    def trip_of(self, owner: str) -> str | None:
        """Return the trip that an owner is on."""
        return self.kept.data["trips"].get(owner)

    async def async_add(self, text: str, trip: str | None) -> Note:
        """Store a new note."""
        note = Note(
            id=ulid_now(),
            text=limited(text, MAX_NOTE_CHARACTERS),
            time=dt_util.utcnow().isoformat(timespec="seconds"),
            trip=trip and limited(trip, MAX_TRIP_CHARACTERS),
            done=False,
        )

        def add(book: _Book) -> None:
            if len(book["notes"]) >= MAX_NOTES:
                raise refusal("too_many_notes", limit=f"{MAX_NOTES:,}")
            book["notes"].append(note)

        await self._async_change(add)
        return note

    async def async_edit(self, note_id: str, text: str, *, done: bool) -> None:
        """Change a note's words, or tick it off."""
        text = limited(text, MAX_NOTE_CHARACTERS)

        def edit(book: _Book) -> None:
            book["notes"] = [
                {**note, "text": text, "done": done} if note["id"] == note_id else note
                for note in book["notes"]
            ]

        await self._async_change(edit)

    async def async_delete(self, note_ids: Collection[str]) -> None:
        """Delete notes."""

        def delete(book: _Book) -> None:
            book["notes"] = [n for n in book["notes"] if n["id"] not in note_ids]

        await self._async_change(delete)

    async def async_set_trip(self, owner: str, name: str | None) -> None:
        """Start an owner's trip, or with no name, end it."""
        name = name and limited(name, MAX_TRIP_CHARACTERS)

        def set_trip(book: _Book) -> None:
            book["trips"].pop(owner, None)
            if name:
                book["trips"][owner] = name

        await self._async_change(set_trip)

    async def _async_change(self, change: Callable[[_Book], None]) -> None:
        def changed(old: _Book) -> _Book:
            change(book := _Book(notes=[*old["notes"]], trips={**old["trips"]}))
            return book

        await self.kept.async_change(changed)
