"""Whatever a Monitor's folder holds, load_results gives results or a clear error."""

import json
import os

import pytest
from filming import OldCounter, run_episodes
from hypothesis import given
from hypothesis import strategies as st

import compat
from compat.recording.monitor_files import reading

FILES = ["*.stats.json", "*.manifest.json", "*.jsonl"]
ODD = st.sampled_from([10**400, float("inf"), float("nan"), "", "\0", "..", "\ud800", None, {}])
VALUES = st.recursive(
    ODD | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


def recorded(folder):
    """Fill a folder with two runs, since some values are used only to join them."""
    for _ in range(2):
        env = compat.Monitor(OldCounter(1, modes=["ansi"]), folder, resume=True)
        run_episodes(env, 2).close()
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("results"))


def places_in(value):
    keys = range(len(value)) if isinstance(value, list) else value
    for key in keys:
        yield value, key
        if isinstance(value[key], (list, dict)):
            yield from places_in(value[key])


def load_with(path, content):
    original = path.read_bytes()
    path.write_bytes(content)
    try:
        results = compat.load_results(path.parent)
    except compat.CompatError as error:
        return str(error)
    finally:
        path.write_bytes(original)
    assert len(results["episode_rewards"]) == len(results["timestamps"]) >= 2
    assert isinstance(results["initial_reset_timestamp"], (int, float))
    return None


@pytest.mark.parametrize("pattern", FILES)
@given(data=st.data())
def test_any_value_in_any_place(pattern, folder, data):
    path = min(folder.glob(pattern))
    lines = list(map(json.loads, path.read_text().splitlines()))
    for _ in range(data.draw(st.integers(1, 3))):
        parent, key = data.draw(st.sampled_from(list(places_in(lines))))
        parent[key] = data.draw(ODD | VALUES)
    error = load_with(path, "".join(f"{json.dumps(line)}\n" for line in lines).encode())
    assert error is None or str(folder) in error


@pytest.mark.parametrize("pattern", FILES)
@given(start=st.integers(0, 400), length=st.integers(0, 400), noise=st.binary(max_size=4))
def test_any_bytes_in_any_place(pattern, folder, start, length, noise):
    path = min(folder.glob(pattern))
    content = path.read_bytes()
    error = load_with(path, content[:start] + noise + content[start + length :])
    assert error is None or str(folder) in error


@pytest.mark.parametrize(
    ("key", "value"),
    [("episode_lengths", [1, float("inf")]), ("timestamps", [1, 10**400])]
    + [("initial_reset_timestamp", value) for value in ("noon", [])],
)
def test_a_number_that_is_none(key, value, folder):
    path = min(folder.glob("*.stats.json"))
    content = json.dumps({**json.loads(path.read_text()), key: value})
    assert f"{path} is damaged" in load_with(path, content.encode())


@pytest.mark.parametrize("pattern", FILES)
@pytest.mark.parametrize("level", [b"[", b'{"]\\"]\\\\": '])
def test_deep_nesting(pattern, level, folder):
    path = min(folder.glob(pattern))
    error = load_with(path, level * 100_000)
    assert f"{path} is damaged or missing: it is nested deeper than the limit of 100" in error


def test_brackets_within_text_are_no_nesting(folder):
    path = min(folder.glob("*.manifest.json"))
    content = json.dumps({**json.loads(path.read_text()), "notes": ["", "\\", '"[' * 300]})
    assert load_with(path, content.encode()) is None


@pytest.mark.parametrize("pattern", FILES)
def test_a_file_past_the_limit_of_size(pattern, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "_MOST_BYTES", 10_000)
    path = min(recorded(tmp_path).glob(pattern))
    os.truncate(path, 10_001)
    with pytest.raises(compat.CompatError, match=f"{path.name} .* larger than the limit"):
        compat.load_results(tmp_path)
