"""The stand-in is strict, and serves a bare client as the real server is said to."""

import asyncio
from contextlib import asynccontextmanager
import json
import ssl

from google import genai
import pytest
from websockets import ConnectionClosed, connect

from tests.standins.gemini import Answer, tone
from tests.standins.gemini.server import PATH

MANUAL = {"automatic_activity_detection": {"disabled": True}}
SETUP = {"model": "models/gemini-3.8-live", "realtimeInputConfig": MANUAL}
START = {"realtimeInput": {"activityStart": {}}}
END = {"realtime_input": {"activity_end": {}}}
BLOB = {"data": "-__-AA==", "mime_type": "audio/pcm;rate=16000"}
AUDIO = {"realtimeInput": {"audio": BLOB}}
ASK = [START, AUDIO, END]
TURN = {"role": "user", "parts": [{"text": "Hi"}]}
TYPED = {"clientContent": {"turns": [TURN], "turnComplete": True}}


def declaring(**declaration):
    return {"tools": [{"functionDeclarations": [{"name": "a", **declaration}]}]}


def taking(schema, name="it"):
    return declaring(parameters={"type": "OBJECT", "properties": {name: schema}})


def result(**fields):
    response = {"id": "call-1", "name": "a", "response": {}, **fields}
    return {"toolResponse": {"functionResponses": [response]}}


class Socket:
    def __init__(self, socket):
        self._socket = socket

    async def send(self, *messages):
        for message in messages:
            await self._socket.send(json.dumps(message))

    async def until(self, word):
        """Return the frames up to the first with this word, as one text."""
        frames = b""
        while word.encode() not in frames:
            frames += await self._socket.recv()
        return frames.decode()

    async def refusal(self):
        with pytest.raises(ConnectionClosed) as closed:
            await self.until("never")
        return closed.value.rcvd.reason


@asynccontextmanager
async def raw(gemini, setup=None, *, ready=True, key=None):
    url = gemini.env["GOOGLE_GEMINI_BASE_URL"].replace("https", "wss")
    async with (
        asyncio.timeout(30),
        connect(
            f"{url}//{PATH}",
            ssl=ssl.create_default_context(cafile=gemini.env["SSL_CERT_FILE"]),
            additional_headers={
                "x-goog-api-key": gemini.api_key if key is None else key
            },
            max_queue=None,
        ) as connection,
    ):
        socket = Socket(connection)
        await socket.send({"setup": SETUP | (setup or {})})
        if ready:
            await socket.until("setupComplete")
        yield socket


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"model": "models/gemini-2.0-flash-live-001"}, "is not found"),
        ({"proactivity": {}}, "Unknown name"),
        ({"sessionResumption": {"handle": "old"}}, "session not found"),
        ({"generationConfig": {"responseModalities": ["TEXT"]}}, "not supported"),
        (
            {"generationConfig": {"thinkingConfig": {"thinkingLevel": "LOW"}}},
            "Thinking",
        ),
        ({"model": "models/gemini-3.8-live-extended-thinking"}, "missing field"),
        (
            declaring(behavior="BLOCKING")
            | {"model": "models/gemini-4-live"}
            | {"generationConfig": {"thinkingConfig": {"thinkingLevel": "LOW"}}},
            "BLOCKING",
        ),
        (declaring(name="a b"), "function name"),
        (taking({"type": "STRING"}, name="a-b"), "parameter name"),
        (taking({"type": "ARRAY"}), "items: missing"),
        (taking({"type": "OBJECT"}), "non-empty"),
        (taking({"type": "STRING", "additional_properties": False}), "Unknown name"),
        (taking({"type": "INTEGER", "enum": ["1"]}), "only allowed for STRING"),
        (taking({"type": "STRING", "format": "date"}), "format"),
        (taking({}), "type: missing"),
    ],
)
async def test_a_bad_set_up_is_refused(gemini, setup, reason):
    async with raw(gemini, setup, ready=False) as socket:
        assert reason in await socket.refusal()


async def test_a_reason_is_cut_to_fit_a_close_frame(gemini):
    async with raw(gemini, ready=False, key="") as socket:
        reason = await socket.refusal()
    assert "unregistered callers" in reason
    assert len(reason) == 123


@pytest.mark.parametrize(
    "messages",
    [
        [START, END],
        [END],
        [START, START],
        [START, TYPED],
        [{"realtimeInput": {"audioStreamEnd": True}}],
        [{"clientContent": {"turns": [{"parts": TURN["parts"]}]}}],
        [{"clientContent": {"turns": [TURN | {"role": "system"}]}}],
        [result()],
        [result(response={"a": float("nan")})],
    ],
)
async def test_misplaced_input_is_refused(gemini, messages):
    async with raw(gemini) as socket:
        await socket.send(*messages)
        assert await socket.refusal() == gemini.refusals[0]


async def test_input_before_the_set_up_is_answered_is_refused(gemini):
    gemini.setup_delay = 600
    async with raw(gemini, ready=False) as socket:
        await socket.send(START)
        assert "invalid argument" in await socket.refusal()


async def test_an_idle_socket_is_closed(gemini):
    async with raw(gemini) as socket:
        gemini.idle_timeout = 0.01
        await socket.send(START)
        assert "aborted" in await socket.refusal()


@pytest.mark.parametrize(
    ("switch", "refused_when", "messages"),
    [
        ("ignores_stray_audio", False, [AUDIO]),
        ("takes_realtime_text", False, [{"realtimeInput": {"text": "Hi"}}]),
        ("refuses_later_content", True, [TYPED, TYPED]),
        ("refuses_quick_restart", True, [*ASK, START]),
    ],
)
@pytest.mark.parametrize("on", [False, True])
async def test_a_switch_decides_what_is_refused(
    gemini, monkeypatch, switch, refused_when, messages, on
):
    monkeypatch.setattr("tests.standins.gemini.connection.QUICK_RESTART", 600)
    setattr(gemini.quirks, switch, on)
    async with raw(gemini) as socket:
        await socket.send(*messages, {"lastly": {}})
        assert ("lastly" not in await socket.refusal()) is (on is refused_when)


async def test_announced_history_swallows_the_first_typed_turn(gemini):
    setup = {"historyConfig": {"initialHistoryInClientContent": True}}
    async with raw(gemini, setup) as socket:
        await socket.send(TYPED, *ASK)
        await socket.until("turnComplete")
    (question,) = gemini.questions
    assert (question.history, question.audio) == ([("user", "Hi")], b"\xfb\xff\xfe\x00")


async def test_a_press_before_the_speech_has_played_interrupts(gemini):
    gemini.speed = 10_000
    gemini.script(Answer(speech=tone(20)))
    async with raw(gemini) as socket:
        await socket.send(*ASK)
        await socket.until("generationComplete")
        await socket.send(START)
        assert "interrupted" in await socket.until("turnComplete")


@pytest.mark.parametrize("survives", [False, True])
async def test_an_undeclared_behavior_is_asynchronous(gemini, survives):
    gemini.quirks.calls_survive_interruption = survives
    gemini.script(Answer(said="Done.", calls=[("a", {})]))
    async with raw(gemini, declaring()) as socket:
        await socket.send(*ASK)
        assert "toolCall" in await socket.until("turnComplete")
        await socket.send(START)
        frames = await socket.until("interrupted")
    assert ("toolCallCancellation" not in frames) is survives


@pytest.mark.parametrize("on", [False, True])
async def test_a_switch_decides_whether_a_json_schema_is_read(gemini, on):
    gemini.quirks.ignores_json_schema = on
    gemini.script(Answer(calls=[("a", {"day": "today"})]))
    async with raw(gemini, declaring(parametersJsonSchema={})) as socket:
        await socket.send(*ASK)
        assert ("today" not in await socket.until("toolCall")) is on


@pytest.mark.parametrize("on", [False, True])
async def test_a_switch_decides_whether_a_cancelled_call_may_be_answered(gemini, on):
    gemini.quirks.refuses_cancelled_result = on
    gemini.script(Answer(calls=[("a", {})], cancel_calls=True))
    async with raw(gemini, declaring()) as socket:
        await socket.send(*ASK)
        await socket.until("toolCallCancellation")
        await socket.send(result(), {"lastly": {}})
        assert ("lastly" not in await socket.refusal()) is on


async def test_a_second_session_can_be_refused_for_quota(gemini):
    gemini.quirks.one_session_at_a_time = True
    async with raw(gemini), raw(gemini, ready=False) as second:
        assert "quota" in await second.refusal()


async def test_a_bare_client_keeps_one_socket_over_several_turns(gemini):
    gemini.script(Answer(speech=tone(0.2)), Answer(speech=tone(0.4)))
    config = {"response_modalities": ["AUDIO"], "realtime_input_config": MANUAL}
    async with (
        genai.Client(
            api_key=gemini.api_key, http_options={"api_version": "v1beta"}
        ).aio as client,
        client.live.connect(model="gemini-3.8-live", config=config) as session,
    ):
        for seconds in (0.2, 0.4):
            await session.send_realtime_input(activity_start={})
            await session.send_realtime_input(audio=BLOB)
            await session.send_realtime_input(activity_end={})
            chunks = [message.data async for message in session.receive()]
            assert b"".join(filter(None, chunks)) == tone(seconds)
    assert len(gemini.sessions) == 1
    assert all(q.ended_at <= q.first_audio_at for q in gemini.questions)
