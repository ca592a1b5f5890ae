"""The stand-in gives what the real old stacks gave. ``record.py`` wrote their results."""

import json
from functools import cache
from pathlib import Path

import pytest
from old_stacks import run_ours
from simulator_checks import RECORDED, assert_same, from_the_same_states


@cache
def both(stack):
    real = json.loads(Path(__file__).with_name("recorded").joinpath(f"{stack}.json").read_text())
    return run_ours(stack, from_the_same_states(RECORDED[stack], real))[0], real


@pytest.mark.parametrize(
    ("stack", "name"), [(stack, name) for stack in RECORDED for name in RECORDED[stack]], ids=str
)
def test_the_result_is_the_recorded_one(stack, name):
    ours, real = both(stack)
    assert_same(name, RECORDED[stack][name], ours[name], real[name])
