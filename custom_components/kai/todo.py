"""The notes and the memory, as to-do lists."""

from datetime import datetime
from typing import override

from homeassistant.components.todo import (
    TodoItem,
    TodoItemStatus,
    TodoListEntity,
    TodoListEntityFeature,
)
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from . import KaiConfigEntry
from .base.settings import HOUSEHOLD
from .entity import KaiEntity
from .memory.notes import Note

PARALLEL_UPDATES = 0

_EDITABLE = (
    TodoListEntityFeature.CREATE_TODO_ITEM
    | TodoListEntityFeature.UPDATE_TODO_ITEM
    | TodoListEntityFeature.DELETE_TODO_ITEM
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: KaiConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the lists."""
    async_add_entities([NotesList(entry), MemoryList(entry)])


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
    _attr_supported_features = _EDITABLE

    def __init__(self, entry: KaiConfigEntry) -> None:
        """Take the notes."""
        super().__init__(entry, "notes")
        self._notes = entry.runtime_data.kit.notes
        self._items: dict[str, tuple[Note, TodoItem]] = {}

    @override
    async def async_added_to_hass(self) -> None:
        """Start following the notes."""
        await super().async_added_to_hass()
        self.async_on_remove(self._notes.kept.on_change.async_add(self._follow))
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


class MemoryList(KaiEntity, TodoListEntity):
    """Shows the household's facts. Ticking one off forgets it, as deleting does.

    Every user of HA can read an entity, so a person's own facts are not here.
    """

    _attr_translation_key = "memory"
    _attr_supported_features = _EDITABLE
    # Which keeps it from Assist, where a model could change it unasked.
    _attr_entity_category = EntityCategory.CONFIG

    def __init__(self, entry: KaiConfigEntry) -> None:
        """Take the facts."""
        super().__init__(entry, "memory")
        self._facts = entry.runtime_data.kit.facts

    @override
    async def async_added_to_hass(self) -> None:
        """Start following the facts."""
        await super().async_added_to_hass()
        self.async_on_remove(
            self._facts.kept.on_change.async_add(self.async_write_ha_state)
        )

    @property
    @override
    def todo_items(self) -> list[TodoItem]:
        """Return the facts."""
        return [
            TodoItem(fact["text"], fact["id"], TodoItemStatus.NEEDS_ACTION)
            for fact in self._facts.of(HOUSEHOLD)
        ]

    @override
    async def async_create_todo_item(self, item: TodoItem) -> None:
        """Add a fact."""
        await self._facts.async_add(HOUSEHOLD, item.summary or "")

    @override
    async def async_update_todo_item(self, item: TodoItem) -> None:
        """Reword a fact, or forget it."""
        instead = None if item.status == TodoItemStatus.COMPLETED else item.summary
        await self._facts.async_forget(HOUSEHOLD, {item.uid or ""}, instead)

    @override
    async def async_delete_todo_items(self, uids: list[str]) -> None:
        """Forget facts."""
        await self._facts.async_forget(HOUSEHOLD, set(uids))
