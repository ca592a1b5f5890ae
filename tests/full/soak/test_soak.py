"""Long runs hold no more at their end than near their start."""

import json
from pathlib import Path

import pytest

# The allocator and the encoder's buffers move memory by a few MB either way.
ALLOWED = {"bytes": 5_000_000, "objects": 50}


@pytest.fixture
def growth(command, tmp_path):
    def measure(work):
        (tmp_path / "temporary").mkdir()
        script = Path(__file__).with_name("soak.py")
        done = command("run", "--gym", "0.21", script, work, TMPDIR=str(tmp_path / "temporary"))
        rounds = json.loads(done.stdout.splitlines()[-1])
        assert len(rounds) == 10
        # A leak raises the floor. The first round is left out, since it loads modules.
        grown = {
            kind: min(held[kind] for held in rounds[-3:]) - min(held[kind] for held in rounds[1:4])
            for kind in rounds[0]
        }
        print(f"{work}: grew by {grown}, to {rounds[-1]}")
        return {kind for kind, amount in grown.items() if amount > ALLOWED.get(kind, 0)}

    return measure


@pytest.mark.parametrize("work", ["steps", "recorded_steps", "cycles", "workers"])
def test_nothing_grows(work, growth):
    assert not growth(work)


def test_a_leak_would_show(growth):
    assert growth("leak") >= {"bytes", "objects", "files", "threads"}
