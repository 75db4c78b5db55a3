"""The blueprints in a home with no stick. The end-to-end tests give them one."""

from homeassistant.components.blueprint import Blueprint, BlueprintInputs
from homeassistant.components.blueprint.schemas import BLUEPRINT_SCHEMA
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import load_yaml_dict
import pytest

from tests.rig.paths import ROOT

EVENT = {"event": [{"trigger": "event", "event_type": "done"}], "message": "Done."}


@pytest.mark.parametrize(
    ("name", "inputs", "kind"),
    [
        ("morning_briefing", {}, "briefing"),
        ("wind_watch", {"below": 0.1, "during": "tomorrow"}, "watch"),
        ("tell_of_an_event", EVENT, "message"),
    ],
)
async def test_a_blueprint_needs_no_stick(hass, home, name, inputs, kind):
    await home.start_kai()
    source = load_yaml_dict(ROOT / "blueprints/automation/kai" / f"{name}.yaml")
    blueprint = Blueprint(source, schema=BLUEPRINT_SCHEMA)
    use = {"alias": "It", "use_blueprint": {"input": inputs}}
    config = {"automation": BlueprintInputs(blueprint, use).async_substitute()}
    assert await async_setup_component(hass, "automation", config)

    await hass.services.async_call(
        "automation", "trigger", {"entity_id": "automation.it"}, blocking=True
    )
    await hass.services.async_call(
        "automation", "turn_off", {"entity_id": "automation.it"}, blocking=True
    )

    items = await home.agenda() + await home.inbox(heard=True)
    assert [it["kind"] for it in items] == [kind]
