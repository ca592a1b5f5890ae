"""What users stored with a release opens in every later one, and goes on as a new object does."""

import pickle
from pathlib import Path

import pytest
import stored_objects

import compat


@pytest.mark.filterwarnings("ignore:.*(numpy.core|align):Warning")
@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("stored").glob("*.pkl")), ids=lambda p: p.name
)
def test_it_opens_and_goes_on(path):
    stored = pickle.loads(path.read_bytes())
    assert stored_objects.use(*stored) == stored_objects.use(*stored_objects.make())


def test_a_recording_opens():
    """The folder is of a run that was killed, so its journal is all that there is to read."""
    results = compat.load_results(Path(__file__).with_name("stored") / "journal-1")
    assert (results["episode_lengths"], results["episode_rewards"]) == ([3, 3], [23, 23])
    assert results["agent_rewards"][0] == {"runner_0": 11, "runner_1": 12}
