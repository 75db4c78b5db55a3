"""A turn's state machine, alone."""

from itertools import accumulate

from hypothesis import given, strategies as st
import pytest

from custom_components.kai.voice.phase import Phase, Step, advance


def phases(steps):
    return list(accumulate(steps, advance, initial=Phase.LISTENING))


def test_a_turn_listens_thinks_speaks_and_ends():
    assert phases([Step.RELEASE, Step.SPEECH, Step.END]) == list(Phase)


def test_speech_does_not_end_the_listening():
    assert advance(Phase.LISTENING, Step.SPEECH) is Phase.LISTENING


@pytest.mark.parametrize("phase", Phase)
def test_a_turn_can_end_in_any_phase(phase):
    assert advance(phase, Step.END) is Phase.OVER


@given(st.lists(st.sampled_from(Step)))
def test_a_turn_never_goes_back(steps):
    order = [phase.value for phase in phases(steps)]
    assert order == sorted(order)
