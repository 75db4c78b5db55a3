"""The notes, as a to-do list."""

from datetime import datetime
from typing import override

from homeassistant.components.todo import (
    TodoItem,
    TodoItemStatus,
    TodoListEntity,
    TodoListEntityFeature,
)
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from . import KaiConfigEntry
from .entity import KaiEntity
from .memory.notes import Note

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: KaiConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the list."""
    async_add_entities([NotesList(entry)])


def _item(note: Note) -> TodoItem:
    time = dt_util.as_local(datetime.fromisoformat(note["time"]))
    return TodoItem(
        uid=note["id"],
        summary=note["text"],
        status=TodoItemStatus.COMPLETED
        if note["done"]
        else TodoItemStatus.NEEDS_ACTION,
        description=" · ".join(filter(None, (f"{time:%Y-%m-%d %H:%M}", note["trip"]))),
    )


class NotesList(KaiEntity, TodoListEntity):
    """Shows each note with its time and trip, newest first."""

    _attr_translation_key = "notes"
    _attr_supported_features = (
        TodoListEntityFeature.CREATE_TODO_ITEM
        | TodoListEntityFeature.UPDATE_TODO_ITEM
        | TodoListEntityFeature.DELETE_TODO_ITEM
    )

    def __init__(self, entry: KaiConfigEntry) -> None:
        """Take the notes."""
        super().__init__(entry, "notes")
        self._notes = entry.runtime_data.kit.notes
        self._items: dict[str, tuple[Note, TodoItem]] = {}

    @override
    async def async_added_to_hass(self) -> None:
        """Start following the notes."""
        await super().async_added_to_hass()
        self.async_on_remove(self._notes.on_change.async_add(self._follow))
        self._follow()

    @callback
    def _follow(self) -> None:
        """Make items only for the notes that changed, as there can be thousands."""
        known = self._items
        self._items = {
            note["id"]: old
            if (old := known.get(note["id"])) and old[0] is note
            else (note, _item(note))
            for note in self._notes.find()
        }
        self._attr_todo_items = [item for _, item in self._items.values()]
        self.async_write_ha_state()

    @override
    async def async_create_todo_item(self, item: TodoItem) -> None:
        """Add a note, under the household's trip."""
        await self._notes.async_add(item.summary or "", self._notes.trip_of(""))

    @override
    async def async_update_todo_item(self, item: TodoItem) -> None:
        """Change a note's words, or tick it off."""
        is_done = item.status == TodoItemStatus.COMPLETED
        await self._notes.async_edit(item.uid or "", item.summary or "", done=is_done)

    @override
    async def async_delete_todo_items(self, uids: list[str]) -> None:
        """Delete notes."""
        await self._notes.async_delete(set(uids))
