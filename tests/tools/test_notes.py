"""Notes and trips, by action, by sentence and as a to-do list."""

import asyncio
from unittest.mock import patch

from homeassistant.core import CoreState
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers.storage import Store
from homeassistant.util.file import WriteError
import pytest

from custom_components.kai.memory import notes as notes_module

from .test_nearby import give, place_person

LIST = {"entity_id": "todo.kai_notes"}


async def texts(kai, **fields):
    return [note["text"] for note in (await kai.act("list_notes", **fields))["notes"]]


async def items(hass):
    found = await hass.services.async_call(
        "todo", "get_items", LIST, blocking=True, return_response=True
    )
    return found["todo.kai_notes"]["items"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Note: f/8, two stops under.", "f/8, two stops under."),
        (
            "Hey Kai, make a note that Bass bite at dusk, thanks",
            "Bass bite at dusk, thanks",
        ),
        (
            "note to self, please turn on the kitchen light",
            "please turn on the kitchen light",
        ),
        ("Can you write down {{ 1 + 1 }} 魚 🎣\n", "{{ 1 + 1 }} 魚 🎣"),
    ],
)
async def test_a_dictated_note_is_kept_to_the_letter(kai, text, kept):
    assert await kai.type(text) == "Noted."
    (note,) = (await kai.act("list_notes"))["notes"]
    assert (note["text"], note["time"]) == (kept, "2027-01-02T09:00:00-08:00")
    assert not kai.calls


async def test_notes_are_filed_under_the_trip_until_it_ends(hass, kai):
    await kai.act("save_note", text="before")
    await kai.type("Start a trip called Big Sur")
    assert await kai.type("Note: fog") == "Noted, under Big Sur."
    await hass.config_entries.async_reload(kai.entry.entry_id)
    await kai.act("save_note", text=42)
    assert await kai.type("End the trip") == "The trip Big Sur has ended, with 2 notes."
    await kai.act("save_note", text="after")
    await kai.act("save_note", text="late", trip=" big  sur\n")

    assert await texts(kai) == ["late", "after", "42", "fog", "before"]
    assert await texts(kai, trip="BIG SUR") == ["late", "42", "fog"]
    assert "3 notes from Big Sur" in await kai.type("Read my notes from Big Sur")
    assert (await kai.act("end_trip"))["trip"] is None
    assert await texts(kai, trip="this trip") == []


async def test_each_owner_has_their_own_trip(hass, kai):
    place_person(hass, "home")
    stick = await kai.adopt()
    await give(hass, stick, "Owner")
    await kai.act("start_trip", name="Baja", device_id=stick.device_id)
    assert (
        await kai.type("Note: tuna", device_id=stick.device_id) == "Noted, under Baja."
    )
    assert await kai.type("Note: milk") == "Noted."


async def test_search_ignores_case_accents_and_order(kai):
    for text in ("Café by the pier", "Pier was shut", "Heron"):
        await kai.act("save_note", text=text)
    assert await texts(kai, search="PIER cafe") == ["Café by the pier"]
    assert await kai.type("What did I note about heron?") == (
        "There is one note about heron. Heron."
    )
    limited = await kai.act("list_notes", limit=1)
    assert (len(limited["notes"]), limited["total"]) == (1, 3)


@pytest.mark.parametrize("error", [WriteError("full"), PermissionError()])
async def test_a_note_that_cannot_be_written_is_not_confirmed(kai, error):
    await kai.act("save_note", text="safe")
    with patch.object(Store, "_async_write_data", side_effect=error):
        with pytest.raises(HomeAssistantError, match="not saved"):
            await kai.act("save_note", text="lost")
        assert "not saved" in await kai.type("Note: lost")
    assert await texts(kai) == ["safe"]


async def test_a_note_is_not_confirmed_while_ha_stops(hass, kai):
    hass.set_state(CoreState.stopping)
    with pytest.raises(HomeAssistantError, match="not saved"):
        await kai.act("save_note", text="late")
    hass.set_state(CoreState.running)


async def test_notes_saved_at_once_are_all_on_disk(kai, hass_storage):
    await asyncio.gather(*(kai.act("save_note", text=str(n)) for n in range(20)))
    assert len(hass_storage["kai.notes"]["data"]["notes"]) == 20


async def test_past_a_limit_a_note_is_refused(kai, monkeypatch):
    monkeypatch.setattr(notes_module, "MAX_NOTES", 1)
    await kai.act("save_note", text="one")
    for text, message in (("a" * 4001, "4,000"), ("two", "already 1"), (" ", "text")):
        with pytest.raises(ServiceValidationError, match=message):
            await kai.act("save_note", text=text)
    assert await texts(kai) == ["one"]


async def test_the_to_do_list_edits_and_deletes_notes(hass, kai):
    async def todo(action, **fields):
        await hass.services.async_call("todo", action, LIST | fields, blocking=True)

    await kai.act("save_note", text="f8", trip="Big Sur")
    await todo("add_item", item="Tripod")
    await todo("update_item", item="f8", rename="f/8", status="completed")
    assert [
        (it["summary"], it["status"], it["description"]) for it in await items(hass)
    ] == [
        ("Tripod", "needs_action", "2027-01-02 09:00"),
        ("f/8", "completed", "2027-01-02 09:00 · Big Sur"),
    ]
    await todo("remove_item", item="Tripod")
    await hass.config_entries.async_reload(kai.entry.entry_id)
    assert await texts(kai, trip="Big Sur") == await texts(kai) == ["f/8"]


@pytest.mark.parametrize(
    "text",
    [
        "Take a note for me.",
        "Make a note of that.",
        "Note to self.",
        "Take a note please",
    ],
)
async def test_a_note_with_no_words_is_asked_for(kai, text):
    assert await kai.type(text, "dialog") == "What should the note say?"
    assert await kai.type("When is sunset?", "dialog") == "Noted."
    await kai.type(text, "dialog")
    await kai.type("Never mind.", "dialog")
    assert await texts(kai) == ["When is sunset?"]


async def test_a_trip_is_found_however_it_is_named(kai, set_clock):
    assert "call the trip" in await kai.type("Start a new trip.", "dialog")
    await kai.type("The coast", "dialog")
    await kai.act("save_note", text="Caught a halibut", trip="this trip")
    assert "has ended, with 1 note" in await kai.type("End the coast trip.")
    set_clock("2027-01-04T09:00")
    await kai.act("save_note", text="Buy \ud83d bait")
    for text in (
        "Read my notes from the coast trip",
        "Read my notes from my last trip",
        "Read my notes from Saturday",
        "Find my notes about the halibut.",
    ):
        answer = await kai.type(text)
        assert answer.startswith("There is one note"), text
        assert answer.endswith("Caught a halibut."), text
    assert await kai.type("What was my last note?") == (
        "Here is the latest note. Buy ? bait."
    )
