"""A dashboard in the rig's Home Assistant."""

URL_PATH = "dashboard-kai"
CARD = {"type": "custom:kai-card"}


async def show_cards(hass, *cards):
    """Put cards on the dashboard that Home Assistant opens on."""
    async with hass.connect() as connection:
        known = await connection.command("lovelace/dashboards/list")
        if not any(it["url_path"] == URL_PATH for it in known):
            await connection.command(
                "lovelace/dashboards/create",
                url_path=URL_PATH,
                title="Kai",
                icon="mdi:waves",
            )
            await connection.command(
                "frontend/set_system_data",
                key="core",
                value={"default_panel": URL_PATH},
            )
        section = {"type": "grid", "column_span": 2, "cards": cards}
        view = {"title": "Kai", "type": "sections", "max_columns": 2}
        await connection.command(
            "lovelace/config/save",
            url_path=URL_PATH,
            config={"views": [view | {"sections": [section]}]},
        )
