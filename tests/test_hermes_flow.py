"""Adding, changing and reauthenticating Hermes."""

from homeassistant.exceptions import HomeAssistantError
import pytest


async def start(home, **context):
    flows = home.hass.config_entries.subentries
    form = await flows.async_init(
        (home.entry.entry_id, "hermes"), context={"source": "user"} | context
    )

    async def submit(**fields):
        step = await flows.async_configure(form["flow_id"], fields)
        await home.hass.async_block_till_done()
        return step

    return form, submit


async def test_hermes_is_checked_when_it_is_added_and_then_works(home, hermes):
    await home.start_kai()
    hermes.enabled.add("memory")
    _, submit = await start(home)
    for url, key, error in (
        ("ftp://x", hermes.key, "bad_address"),
        ("127.0.0.1:1", hermes.key, "unreachable"),
        (f"{hermes.url}/else", hermes.key, "not_hermes"),
        (hermes.url, "wrong", "bad_key"),
    ):
        assert (await submit(url=url, api_key=key))["errors"] == {
            "base": f"hermes_{error}"
        }
    step = await submit(url=f" {hermes.url}/v1/ ", api_key=f"{hermes.key}\n")
    shown = step["description_placeholders"]
    assert (shown["toolsets"], shown["mcp_url"].endswith("/api/kai/mcp")) == (
        "memory",
        True,
    )
    data = (await submit(allowed_toolsets=["memory"]))["data"]
    assert (data["learn"], data["mcp_secret"]) == (False, shown["mcp_secret"])
    await home.act("ask_agent", task="Dig")
    assert (await hermes.next_run()).input == "Dig"
    assert home.hass.states.get("conversation.hermes")
    assert (await start(home))[0]["reason"] == "already_configured"


async def test_the_add_ons_certificate_can_be_accepted(home, hermes):
    await home.start_kai()
    # In debug mode the loop reports the server's broken handshake, which fails a test.
    home.hass.loop.set_debug(False)
    await hermes.use_add_on()
    _, submit = await start(home)
    fields = {"url": hermes.url, "api_key": hermes.key}
    assert (await submit(**fields))["errors"] == {"base": "hermes_bad_certificate"}
    assert (await submit(**fields, verify_ssl=False))["step_id"] == "permissions"


async def test_a_change_keeps_the_key_only_for_the_same_address(home, hermes):
    await home.start_kai(hermes=hermes)
    (old,) = home.entry.subentries.values()
    before = dict(old.data)
    form, submit = await start(home, source="reconfigure", subentry_id=old.subentry_id)
    assert hermes.key not in str([it.description for it in form["data_schema"].schema])
    assert (await submit(url=f"{hermes.url}/v1"))["errors"] == {
        "base": "hermes_bad_key"
    }
    await submit(url=hermes.url)
    assert (await submit(learn=True))["reason"] == "reconfigure_successful"
    assert old.data == before | {"learn": True}


async def test_a_refused_key_is_asked_for_again(home, hermes):
    await home.start_kai(hermes=hermes)
    hermes.key = "a-new-key-for-the-stand-in"
    with pytest.raises(HomeAssistantError, match="refused my key"):
        await home.act("ask_agent", task="Dig")
    await home.hass.async_block_till_done()
    flows = home.hass.config_entries.flow
    (flow,) = flows.async_progress()
    step = await flows.async_configure(flow["flow_id"], {"api_key": "wrong"})
    assert (step["step_id"], step["errors"]) == (
        "reauth_hermes",
        {"base": "hermes_bad_key"},
    )
    await flows.async_configure(flow["flow_id"], {"api_key": hermes.key})
    await home.hass.async_block_till_done()
    assert (await home.act("ask_agent", task="Dig"))["id"]


async def test_a_request_for_a_key_ends_if_hermes_was_removed_meanwhile(home, hermes):
    await home.start_kai(hermes=hermes)
    home.entry.async_start_reauth(home.hass, data={"hermes": True})
    await home.hass.async_block_till_done()
    flows = home.hass.config_entries.flow
    (flow,) = flows.async_progress()
    await home.stop()
    await home.remove_hermes()
    step = await flows.async_configure(flow["flow_id"], {"api_key": "any"})
    assert (step["type"], home.entry.subentries) == ("abort", {})
