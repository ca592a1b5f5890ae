"""Pickles written by real gym releases, described by saved/expected.json."""

import json
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

import compat
from compat import spaces

SAVED = Path(__file__).parent / "saved"
EXPECTED = json.loads((SAVED / "expected.json").read_text())
pytestmark = pytest.mark.filterwarnings("ignore:.*(numpy.core|align):Warning")


def as_json(sample):
    if isinstance(sample, dict):
        return {key: as_json(part) for key, part in sample.items()}
    return list(map(as_json, sample)) if isinstance(sample, tuple) else np.asarray(sample).tolist()


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("names_its_release", [True, False])
def test_it_loads_and_goes_on_with_its_stream(name, names_its_release):
    expected = EXPECTED[name]
    loaded = compat.load(SAVED / name, gym=expected["gym"] if names_its_release else None)
    loaded = pickle.loads(pickle.dumps(loaded))
    assert "gym" not in sys.modules
    if expected["kind"] == "rng":
        assert type(loaded).__name__ == expected["type"]
        assert loaded.uniform(size=5).tolist() == expected["next_uniform"]
        return
    assert type(loaded) is getattr(spaces, expected["space"]["type"])
    samples = [loaded.sample() for _ in expected.get("next_samples", range(5))]
    assert all(map(loaded.contains, samples))
    assert list(map(as_json, samples)) == expected.get("next_samples", list(map(as_json, samples)))
    if isinstance(loaded, spaces.Discrete):
        assert type(samples[0]) is int
    if "shape" in expected["space"]:
        assert list(loaded.shape) == expected["space"]["shape"]


def test_plain_pickle_reads_them_under_the_stand_in(python):
    python(f"""
        import compat, pathlib, pickle
        compat.install("0.25")
        import gym
        files = list(pathlib.Path({str(SAVED)!r}).glob("*/dict_seeded.pkl"))
        assert len(files) == 4
        for path in files:
            assert isinstance(pickle.loads(path.read_bytes()), gym.spaces.Dict)
    """)


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"PK\x03\x04", "not a whole pickle"), (b"", "not a whole"), (b"cgym.x\nY\n.", "gym.x.Y")],
)
def test_what_cannot_be_loaded(data, words, tmp_path):
    (tmp_path / "a.pkl").write_bytes(data)
    with pytest.raises(compat.CompatError, match=words):
        compat.load(tmp_path / "a.pkl")


@pytest.mark.parametrize("version", ["1.23", "1.26", "2"])
def test_generators_load_whichever_numpy_wrote_them(version):
    legacy, modern, array = compat.load(SAVED / f"numpy-{version}.pkl")
    assert legacy.uniform() == np.random.RandomState(1).uniform()
    assert pickle.loads(pickle.dumps(modern)).uniform() == np.random.default_rng(1).uniform()
    assert array.tolist() == [0, 1, 2]
