"""The firmware's pure parts, under the address and undefined-behaviour sanitizers."""

import json
from pathlib import Path
import re
import subprocess

import pytest

from tests.rig.paths import ROOT

pytestmark = pytest.mark.firmware

COMPONENT = ROOT / "esphome/components/kai"
PURE = ("outbox", "scene", "speech_queue", "text", "turn", "wire")
UNITS = sorted((Path(__file__).parent / "units").glob("*.cpp"))
VECTORS = json.loads((ROOT / "tests/link/vectors.json").read_text())
UPLINK = ("start", "audio", "end", "cancel", "progress", "done")
FLAGS = (
    "-std=gnu++20 -Wall -Wextra -Wshadow -Werror -D_GLIBCXX_ASSERTIONS "
    "-fsanitize=address,undefined -fno-sanitize-recover=all"
)


@pytest.fixture(scope="session")
def units(tmp_path_factory):
    """Return a function that runs the test program and returns its lines."""
    program = tmp_path_factory.mktemp("units") / "units"
    # As one translation unit, the standard library is parsed only once.
    sources = [*(COMPONENT / f"{name}.cpp" for name in PURE), *UNITS]
    subprocess.run(
        ["g++", *FLAGS.split(), "-iquote", COMPONENT, "-xc++", "-", "-o", program],
        input="".join(f'#include "{source}"\n' for source in sources),
        text=True,
        check=True,
    )

    def run(*arguments):
        result = subprocess.run(
            [program, *map(str, arguments)],
            # Leak detection needs ptrace, which containers often forbid.
            env={"ASAN_OPTIONS": "detect_leaks=0"},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()

    return run


def vectors(group):
    chosen = [v for v in VECTORS[group] if v.get("from", "hass") == "hass"]
    return pytest.mark.parametrize(
        "vector", chosen, ids=lambda v: v.get("name") or v["why"]
    )


@pytest.mark.parametrize(
    "name",
    [
        name
        for source in UNITS
        for name in re.findall(r"^TEST\((\w+)\)", source.read_text(), re.MULTILINE)
    ],
)
def test_unit(units, name):
    assert units(name) == []


def test_the_hello_matches_its_vector(units):
    vector = VECTORS["hello"]
    prologue, hello = units("hello", vector["mac"].replace(":", ""))
    assert prologue == vector["prologue"]
    assert units("frame", vector["frame"] * 2) == [hello, hello]


@vectors("from_stick")
def test_a_message_is_written_as_its_vector(units, vector):
    numbers = dict(vector["fields"])
    packet = numbers.pop("packet", "")
    kind = UPLINK.index(vector["name"]) + 1
    written = units("write", kind, vector["turn"], packet, *numbers.values())
    assert written == [vector["bytes"]]


@vectors("from_hass")
def test_a_message_is_read_as_its_vector(units, vector):
    fields = dict(vector["fields"])
    lines = fields.pop("lines", [])
    expected = [vector["turn"], vector["name"], *fields.values(), *lines]
    assert units("read", vector["bytes"]) == ["|".join(map(str, expected))]


@vectors("tolerated")
def test_additions_to_the_format_are_tolerated(units, vector):
    known = [m for m in units("read", vector["bytes"]) if not m.endswith("|unknown")]
    assert known == units("read", vector["same_as"]) != ["malformed"]


@vectors("malformed")
def test_a_malformed_message_is_refused(units, vector):
    assert units("read", vector["bytes"]) == ["malformed"]


@vectors("bad_frame_headers")
def test_a_bad_frame_header_is_refused(units, vector):
    assert units("frame", vector["bytes"]) == ["invalid"]


def test_the_largest_frame_is_read(units):
    assert units("frame", "011000" + "ab" * 4096) == ["ab" * 4096]


def test_unknown_icons_and_outcomes_fall_back(units):
    assert units("read", "86010003630000" + "8701000163") == ["1|card|0|", "1|finish|0"]
