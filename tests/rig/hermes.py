"""The real Hermes gateway, with the configuration that Kai ships."""

from contextlib import contextmanager
import os

import aiohttp
import yaml

from tests.standins import model as scripted

from .paths import CACHE, ROOT
from .process import HOST, Server, free_port, until

SHIPPED = ROOT / "hermes"
KEY = "key-of-the-real-hermes-in-the-rig"


class Hermes(Server):
    """Serves at `url` inside `async with`. It reads Kai's tools only as it starts."""

    def __init__(self, folder, model, *, mcp_url="", mcp_secret=""):
        port = free_port()
        self.url = f"http://{HOST}:{port}"
        self.key = KEY
        self.home = folder / "hermes"
        self.home.mkdir(parents=True)
        self._config = self.home / "config.yaml"
        self._configure()
        self.point_at_kai(mcp_url, mcp_secret)
        env = {
            "HOME": self.home,
            "HERMES_HOME": self.home,
            "PATH": os.defpath,
            "API_SERVER_ENABLED": "true",
            "API_SERVER_HOST": HOST,
            "API_SERVER_PORT": port,
            "API_SERVER_KEY": KEY,
            "MODEL_URL": model.url,
            "MODEL_KEY": scripted.KEY,
            # With no search service, Hermes offers no web tools. This one fails.
            "SEARXNG_URL": model.url,
        }
        super().__init__(
            "Hermes",
            [
                # Hermes acts on many variables, such as a developer's own keys.
                *("env", "-i", *(f"{name}={value}" for name, value in env.items())),
                *(CACHE / "hermes" / "bin" / "hermes", "gateway", "run"),
            ],
            port=port,
            log=folder / "hermes.log",
            env={},
        )

    def point_at_kai(self, mcp_url, mcp_secret):
        """Say where Kai's tools are, from the next start on."""
        (self.home / ".env").write_text(
            f"KAI_MCP_URL={mcp_url}\nKAI_MCP_SECRET={mcp_secret}\n"
        )

    async def restart(self):
        """Kill Hermes, as a power cut would, and start it again."""
        await self.kill()
        await self.start()

    async def shut_down(self):
        """Stop as Docker does: ask first, and kill what is left once it has hung up."""

        async def has_hung_up():
            try:
                await self.get("/health")
            except aiohttp.ClientError:
                return True
            return False

        self._process.terminate()
        await until(has_hung_up, "Hermes to hang up")
        await self.kill()

    async def until_idle(self):
        """Wait for the runs to end. One that was stopped takes a moment."""

        async def is_idle():
            health = await self.get("/health/detailed")
            queues = health["readiness"]["checks"]["background_queues"]
            return not queues["active_api_runs"]

        await until(is_idle, "Hermes's runs to end")

    async def get(self, path):
        """Read from Hermes's API."""
        headers = {"Authorization": f"Bearer {KEY}"}
        async with aiohttp.request("GET", self.url + path, headers=headers) as response:
            return await response.json()

    @contextmanager
    def opened(self, toolset):
        """Enable a toolset, as an owner would. Hermes needs no restart for that."""
        self._configure(toolset)
        try:
            yield
        finally:
            self._configure()

    def _configure(self, *opened):
        config = yaml.safe_load((SHIPPED / "config.yaml").read_text())
        config["model"]["default"] = scripted.NAME
        config["platform_toolsets"]["api_server"] += opened
        disabled = config["agent"]["disabled_toolsets"]
        disabled[:] = [name for name in disabled if name not in opened]
        self._config.write_text(yaml.safe_dump(config))
