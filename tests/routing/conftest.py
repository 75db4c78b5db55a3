import pytest

from custom_components.kai.voice.gemini import GeminiSettings

from .exam import open_exam


@pytest.fixture(autouse=True)
async def enable_event_loop_debug():
    """Leave the loop as the eval has it. Debugging slows each start of Kai."""


@pytest.fixture
async def exam(gemini, tmp_path):
    async with open_exam(tmp_path, GeminiSettings(gemini.api_key)) as exam:
        yield exam


@pytest.fixture
def write(tmp_path):
    """Return a function that writes a file of cases, and returns its path."""

    def write(text):
        (path := tmp_path / "cases.yaml").write_text(text)
        return path

    return write
