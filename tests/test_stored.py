"""What users stored with a release opens in every later one, and goes on as it did in that one."""

import json
import pickle
from pathlib import Path

import pytest
import stored_by_path
import stored_objects

import compat

STORED = Path(__file__).with_name("stored")
SAMPLES = [(path, stored_objects) for path in sorted(STORED.glob("*.pkl"))]
SAMPLES += [(path, stored_by_path) for path in sorted(STORED.glob("by-path/*.pkl"))]


@pytest.mark.filterwarnings("ignore:.*(numpy.core|align):Warning")
@pytest.mark.parametrize(("path", "module"), SAMPLES, ids=lambda x: getattr(x, "__name__", None))
def test_it_opens_and_goes_on(path, module, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    results = module.use(*pickle.loads(path.read_bytes()))
    expected = json.loads(path.with_suffix(".json").read_text())
    assert json.loads(json.dumps(results, default=repr)) == expected


def test_a_recording_opens():
    """The folder is of a run that was killed, so its journal is all that there is to read."""
    results = compat.load_results(STORED / "journal-1")
    assert (results["episode_lengths"], results["episode_rewards"]) == ([3, 3], [23, 23])
    assert results["agent_rewards"][0] == {"runner_0": 11, "runner_1": 12}


@pytest.mark.parametrize("wheel", sorted(STORED.glob("wheels/*.whl")), ids=lambda path: path.name)
def test_a_wheel_that_a_release_wrote_still_stands_in(wheel, python):
    done = python("import gym; print(gym.make('Pendulum-v0').seed(3))", PYTHONPATH=str(wheel))
    assert done.stdout == "[3]\n"


@pytest.mark.parametrize("writer", ["compat", "gymcompat"])
def test_a_pickle_loads_beside_a_users_own_compat(writer, python, tmp_path):
    python(f"""
        import pickle, {writer}
        env = {writer}.record({writer}.make("CartPole-v1"), "videos")
        open("env.pkl", "wb").write(pickle.dumps([env, {writer}.CompatError("x"), {writer}.make]))
    """)
    (tmp_path / "compat.py").write_text("MINE = True")
    python(
        "import compat, pickle\nassert pickle.load(open('env.pkl', 'rb'))[0].spec and compat.MINE"
    )
