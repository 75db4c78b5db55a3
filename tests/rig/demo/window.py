"""The simulated stick on the dashboard: its real screen, and buttons that press it."""

from contextlib import asynccontextmanager
from pathlib import Path
import secrets

from aiohttp import web

from tests.rig.dashboard import CARD, show_cards
from tests.rig.process import HOST, free_port


@web.middleware
async def _name_failures(request, handler):
    try:
        return await handler(request)
    except RuntimeError as err:
        raise web.HTTPConflict(text=str(err)) from None


def _routes(owner, base):
    stick = owner.stick
    moves = {
        "front/down": stick.press,
        "front/up": stick.release,
        "side/down": stick.side_press,
        "side/up": stick.side_release,
    }

    async def page(_):
        return web.FileResponse(Path(__file__).with_name("window.html"))

    async def screen(_):
        return web.Response(body=await owner.look(), content_type="image/png")

    async def move(request):
        await moves[request.match_info["move"]]()
        return web.Response()

    async def ask(request):
        return web.Response(body=(await owner.ask(await request.text())).reply)

    return [
        web.get(base, page),
        web.get(f"{base}screen", screen),
        web.post(f"{base}{{move:{'|'.join(moves)}}}", move),
        web.post(f"{base}ask", ask),
    ]


@asynccontextmanager
async def show_stick(hass, owner):
    """Have Home Assistant open on the card, beside the stick."""
    # Any page in the browser can post to loopback, but none can guess this.
    base, port = f"/{secrets.token_urlsafe()}/", free_port()
    app = web.Application(middlewares=[_name_failures])
    app.add_routes(_routes(owner, base))
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port).start()
        frame = {"type": "iframe", "url": f"http://{HOST}:{port}{base}"}
        await show_cards(
            hass,
            CARD | {"grid_options": {"columns": 17}},
            frame | {"grid_options": {"columns": 7, "rows": 8}},
        )
        yield
    finally:
        await runner.cleanup()
