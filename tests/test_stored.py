"""What users pickled with a release opens in every later one, and goes on as a new object does."""

import pickle
from pathlib import Path

import pytest
import stored_objects


@pytest.mark.filterwarnings("ignore:.*(numpy.core|align):Warning")
@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("stored").glob("*.pkl")), ids=lambda p: p.name
)
def test_it_opens_and_goes_on(path):
    stored = pickle.loads(path.read_bytes())
    assert stored_objects.use(*stored) == stored_objects.use(*stored_objects.make())
