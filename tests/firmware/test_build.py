"""What the compiler and ESPHome's code generation make of the component."""

import os
from pathlib import Path
import subprocess

import pytest

from tests.rig.paths import CACHE, ROOT

pytestmark = pytest.mark.firmware


def generate_for_device(folder, *options):
    config = Path(__file__).with_name("stick-s3.yaml")
    return subprocess.run(
        [CACHE / "esphome/bin/esphome", *options, "compile", "--only-generate", config],
        env={
            **os.environ,
            "ESPHOME_DATA_DIR": str(folder),
            "ESPHOME_BUILD_PATH": str(folder),
        },
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )


def test_the_device_gets_the_component_and_opus_in_fixed_point(tmp_path):
    result = generate_for_device(tmp_path)

    assert result.returncode == 0, result.stdout
    project = tmp_path / "kai"
    assert "kai::Kai()" in (project / "src/main.cpp").read_text()
    assert "micro-opus" in (project / "src/idf_component.yml").read_text()
    assert "CONFIG_OPUS_FLOATING_POINT=n" in (project / "sdkconfig.kai").read_text()


def test_a_stack_too_small_for_opus_is_refused(tmp_path):
    result = generate_for_device(tmp_path, "-s", "stack_size", "8192")

    assert result.returncode != 0
    assert "Opus needs a 'loop_task_stack_size'" in result.stdout


@pytest.mark.parametrize("folder", ["components/kai", "host/components/simulator"])
def test_our_sources_compile_without_warnings(program, folder):
    # ESPHome's own headers are not held to this, so they count as the system's.
    headers = (
        program.parent / "build/kai/src",
        ROOT / "esphome/host/components/simulator/include",
        "/usr/include/opus",
    )
    flags = "-std=gnu++20 -fsyntax-only -Wall -Wextra -Werror -DUSE_HOST"
    level = "-DESPHOME_LOG_LEVEL=ESPHOME_LOG_LEVEL_DEBUG"
    sources = sorted((ROOT / "esphome" / folder).glob("*.cpp"))
    result = subprocess.run(
        [
            "g++",
            *flags.split(),
            level,
            *(f"-isystem{h}" for h in headers),
            "-xc++",
            "-",
        ],
        # One translation unit is quicker, once each file has a TAG of its own.
        input="".join(
            f'#define TAG TAG_{source.stem}\n#include "{source}"\n#undef TAG\n'
            for source in sources
        ),
        capture_output=True,
        text=True,
        check=False,
    )

    assert result.returncode == 0, result.stderr
