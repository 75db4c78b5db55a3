"""A real Home Assistant process that has Kai installed, and a client for its APIs."""

from contextlib import asynccontextmanager
from itertools import count
import json
from pathlib import Path
import secrets
import shutil

import aiohttp

from .forms import into_sections
from .paths import CACHE, ROOT
from .process import HOST, PATIENCE, RigError, Server, free_port, until

PYTHON = CACHE / "hass" / "bin" / "python"
USERNAME = "demo"

_TOKEN_DAYS = 365


class Connection:
    """Takes one command of the WebSocket API at a time."""

    def __init__(self, socket):
        self._socket = socket
        self._ids = count(1)

    async def command(self, name, /, **fields):
        await self._socket.send_json({"id": next(self._ids), "type": name, **fields})
        reply = await self._socket.receive_json(timeout=PATIENCE)
        if not reply["success"]:
            raise RigError(f"{name}: {reply['error']['message']}")
        return reply["result"]

    async def call(self, action, data, *, respond=False):
        domain, service = action.split(".")
        result = await self.command(
            "call_service",
            domain=domain,
            service=service,
            service_data=data,
            return_response=respond,
        )
        return result.get("response")

    async def events(self):
        """Yield the events of a subscription, until the connection ends."""
        async for message in self._socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                yield message.json()["event"]


class Hass(Server):
    """Runs from a new folder, and is onboarded once it has been entered."""

    def __init__(self, folder, *, env=None, python=PYTHON, flags=("--skip-pip",)):
        self._config = folder / "config"
        super().__init__(
            "Home Assistant",
            [
                python,
                "-m",
                "homeassistant",
                "--config",
                self._config,
                *flags,
                "--log-no-color",
            ],
            port=free_port(),
            log=folder / "hass.log",
            env=env or {},
        )
        self.url = f"http://{HOST}:{self.port}"
        self.password = secrets.token_hex(6)
        self._token = None

    async def __aenter__(self):
        self._write_config()
        return await super().__aenter__()

    async def start(self):
        await super().start()
        if self._token is None:
            await self._onboard()
        await until(self._is_running, "Home Assistant to start")

    async def request(self, method, path, **options):
        """Call the REST API."""
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        async with (
            self._session() as session,
            session.request(method, path, headers=headers, **options) as response,
        ):
            if not response.ok:
                raise RigError(f"{method} {path}: {await response.text()}")
            return await response.json()

    @asynccontextmanager
    async def connect(self):
        """Yield an open connection to the WebSocket API."""
        async with (
            self._session() as session,
            session.ws_connect("/api/websocket") as socket,
        ):
            await socket.receive_json()
            await socket.send_json({"type": "auth", "access_token": self._token})
            await socket.receive_json()
            yield Connection(socket)

    async def command(self, name, /, **fields):
        async with self.connect() as connection:
            return await connection.command(name, **fields)

    async def state(self, entity_id):
        return (await self.request("GET", f"/api/states/{entity_id}"))["state"]

    async def call(self, action, **data):
        async with self.connect() as connection:
            await connection.call(action, data)

    async def ask(self, action, **data):
        """Call an action, and return its response."""
        async with self.connect() as connection:
            return await connection.call(action, data, respond=True)

    def store(self, key, version, **data):
        """Write a file of .storage, while Home Assistant is not running."""
        stored = {"key": key, "version": version, "data": data}
        (self._config / ".storage" / key).write_text(json.dumps(stored))

    def stored(self, key):
        """Return what a file of .storage holds."""
        return json.loads((self._config / ".storage" / key).read_bytes())["data"]

    async def add_entry(self, domain, **fields):
        """Set up an integration through its config flow, and return the entry's id."""
        done = await self._submit("flow", {"handler": domain}, fields)
        return done["result"]["entry_id"]

    async def set_options(self, entry_id, **fields):
        await self._submit("options/flow", {"handler": entry_id}, fields)

    async def _submit(self, kind, opening, fields):
        path = f"/api/config/config_entries/{kind}"
        form = await self.request("POST", path, json=opening)
        sections = {
            it["name"]: [field["name"] for field in it["schema"]]
            for it in form.get("data_schema", ())
            if it.get("type") == "expandable"
        }
        fields = into_sections(fields, sections)
        step = await self.request("POST", f"{path}/{form['flow_id']}", json=fields)
        if step["type"] != "create_entry":
            # The whole step is not quoted, as a form repeats the key it was given.
            errors = ", ".join((step.get("errors") or {}).values())
            problem = errors or step.get("reason") or step.get("step_id")
            raise RigError(
                f"Home Assistant could not set up {step['handler']}: {problem}"
            )
        return step

    def _session(self):
        return aiohttp.ClientSession(self.url, timeout=aiohttp.ClientTimeout(PATIENCE))

    def _place_kai(self, folder):
        folder.symlink_to(ROOT / "custom_components" / "kai")

    def _write_config(self):
        (self._config / ".storage").mkdir(parents=True)
        (self._config / "custom_components").mkdir()
        self._place_kai(self._config / "custom_components" / "kai")
        shutil.copy(Path(__file__).with_name("configuration.yaml"), self._config)
        shutil.copytree(ROOT / "blueprints", self._config / "blueprints")
        (self._config / "automations.yaml").write_text("[]\n")
        # These must hold from the first start, before there is an API to set them with.
        self.store("http", 1, server_host=[HOST], server_port=self.port)
        self.store("core.network", 1, configured_adapters=["lo"])
        # This step would add a weather service, a radio directory and Google's speech.
        self.store("onboarding", 4, done=["core_config"])

    async def _onboard(self):
        client = {"client_id": f"{self.url}/"}
        user = {
            "name": "Demo",
            "username": USERNAME,
            "password": self.password,
            "language": "en",
        }
        created = await self.request(
            "POST", "/api/onboarding/users", json=client | user
        )
        grant = {"grant_type": "authorization_code", "code": created["auth_code"]}
        tokens = await self.request("POST", "/auth/token", data=client | grant)
        self._token = tokens["access_token"]
        await self.request("POST", "/api/onboarding/analytics")
        await self.request(
            "POST",
            "/api/onboarding/integration",
            json=client | {"redirect_uri": self.url},
        )
        self._token = await self.command(
            "auth/long_lived_access_token",
            client_name="Kai's rig",
            lifespan=_TOKEN_DAYS,
        )

    async def _is_running(self):
        config = await self.request("GET", "/api/config")
        if config["recovery_mode"]:
            raise RigError(f"Home Assistant is in recovery mode; see {self.log}")
        return config["state"] == "RUNNING"
