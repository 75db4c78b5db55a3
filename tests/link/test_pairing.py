"""Pairing by adoption in ESPHome."""

import asyncio
import base64

from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.helpers import device_registry as dr, entity_registry as er
import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from tests.household import until


def set_key(hass, stick, key):
    data = {**stick.entry.data, "noise_psk": base64.b64encode(key).decode()}
    hass.config_entries.async_update_entry(stick.entry, data=data)


async def is_refused(stick):
    with pytest.raises((asyncio.IncompleteReadError, ConnectionResetError)):
        await stick.connect()
    return True


async def test_a_stick_adopted_before_kai_is_found_and_told_where_to_dial(hass, home):
    calls = async_mock_service(hass, "esphome", "kai_1_kai_connect")
    stick = await home.adopt()
    await home.start_kai(host="ha.example")
    await until(lambda: calls)
    assert calls[0].data == {"host": "ha.example", "port": home.port}
    await stick.connect()
    assert home.satellite(stick).state == "idle"


async def test_the_satellite_is_on_the_esphome_device(hass, local):
    stick = await local.adopt()
    entity = er.async_get(hass).async_get(local.satellite(stick).entity_id)
    assert entity.device_id == stick.device_id


async def test_a_stick_without_a_link_is_told_has_own_address(hass, local):
    stick = await local.adopt()
    calls = async_mock_service(hass, "esphome", "kai_1_kai_connect")
    hass.bus.async_fire("esphome.kai_unlinked", {"device_id": stick.device_id})
    await until(lambda: calls)
    assert calls[-1].data == {"host": "10.10.10.10", "port": local.port}


async def test_a_stick_is_paired_once_its_key_has_been_provisioned(hass, local):
    calls = async_mock_service(hass, "esphome", "kai_1_kai_connect")
    stick = await local.adopt(keyed=False)
    assert await is_refused(stick)
    assert not calls
    set_key(hass, stick, stick.key)
    await stick.connect()


async def test_the_key_of_all_zeros_is_no_key(hass, local):
    stick = await local.adopt()
    stick.key = bytes(32)
    set_key(hass, stick, stick.key)
    assert await is_refused(stick)


async def test_another_esphome_device_is_not_a_stick(local):
    plug = await local.adopt(project=("acme", "plug"))
    assert local.satellite(plug) is None
    assert await is_refused(plug)


async def test_deleting_a_stick_cuts_it_off_and_removes_its_entity(hass, local):
    stick, other = await local.linked_stick(), await local.linked_stick()
    entity_id = local.satellite(stick).entity_id
    await hass.config_entries.async_remove(stick.entry.entry_id)
    assert await stick.is_dropped()
    assert await is_refused(stick)
    assert hass.states.get(entity_id) is None
    assert er.async_get(hass).async_get(entity_id) is None
    assert local.satellite(other).state == "idle"


async def test_a_stick_deleted_while_kai_was_off_leaves_no_entity(hass, local):
    stick = await local.adopt()
    await hass.config_entries.async_unload(local.entry.entry_id)
    await hass.config_entries.async_remove(stick.entry.entry_id)
    await hass.config_entries.async_setup(local.entry.entry_id)
    assert local.satellite(stick) is None


async def test_a_disabled_stick_is_cut_off_until_it_is_enabled(hass, local):
    stick = await local.linked_stick()
    registry = dr.async_get(hass)
    registry.async_update_device(
        stick.device_id, disabled_by=dr.DeviceEntryDisabler.USER
    )
    assert await stick.is_dropped()
    assert await is_refused(stick)
    registry.async_update_device(stick.device_id, disabled_by=None)
    await stick.connect()
    assert (await local.ask(stick, "When is sunset?")).outcome == "answered"


async def test_disabling_the_esphome_entry_cuts_the_stick_off(hass, local):
    stick = await local.linked_stick()
    await hass.config_entries.async_set_disabled_by(
        stick.entry.entry_id, ConfigEntryDisabler.USER
    )
    assert await stick.is_dropped()
    assert await is_refused(stick)


async def test_a_new_key_ends_the_link_made_with_the_old_one(hass, local):
    stick = await local.linked_stick()
    set_key(hass, stick, b"n" * 32)
    assert await stick.is_dropped()
