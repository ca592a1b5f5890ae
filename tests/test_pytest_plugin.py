import json
import sys
from importlib.util import find_spec

import pytest

from compat.deprecations import report

TESTS = """\
import gym
import pytest

class TestAgent:
    def test_plays(self):
        assert gym.__version__ == "0.17.3"
        env = gym.make("CartPole-v1")
        env.reset()
        env.step(0)

@pytest.mark.parametrize("again", range(2))
def test_each_test_is_warned(again):
    with pytest.warns(FutureWarning, match="GYM103"):
        gym.make("CartPole-v1").seed(0)
"""
ALLOWED = {
    "*": {"<import>": {"GYM401": 1}},
    "test_old.py": {
        "TestAgent.test_plays": {"GYM101": 1, "GYM102": 1},
        "test_each_test_is_warned": {"GYM103": 1},
    },
}
HELD = "--compat-gym=0.17", "--compat-baseline=allowed.json"


@pytest.fixture
def run(process, tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\n")
    (tmp_path / "compat.py").write_text("raise SystemExit('the project has its own')\n")
    (tmp_path / "test_old.py").write_text(TESTS)

    def run(*arguments, plugin=("-p", "gymcompat.pytest_plugin")):
        command = sys.executable, "-m", "pytest", "--assert=plain", *plugin, *arguments
        return process(*command, check=False, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")

    return run


@pytest.fixture
def baseline(tmp_path):
    path = tmp_path / "allowed.json"
    path.write_text(json.dumps({"format": "gym-compat baseline", "version": 1, "uses": ALLOWED}))
    return path


def test_a_summary_a_report_and_a_first_baseline(run, tmp_path):
    (tmp_path / "conftest.py").write_text("import gym\n")
    done = run(*HELD, "--compat-update-baseline", "--compat-report=uses.jsonl")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "standing in for gym 0.17.3, from --compat-gym" in done.stdout
    assert "Your code: 4 uses\n  GYM101 step() gives four values (1)\n" in done.stdout
    assert json.loads((tmp_path / "allowed.json").read_text())["uses"] == ALLOWED
    assert len(report.read(tmp_path / "uses.jsonl")) == 4


def test_the_baseline_survives_moves_and_notes_what_is_gone(run, baseline, tmp_path):
    moved = TESTS.replace("env.step(0)", "env.step(\n            1\n        )")
    (tmp_path / "test_old.py").write_text(f"\n\n\n{moved}")
    (tmp_path / "requirements.txt").write_text("gym==0.17.3\n")
    (tmp_path / "conftest.py").write_text("pytest_plugins = ['gymcompat.pytest_plugin']\n")
    done = run("--compat-baseline=allowed.json", "-k", "plays", plugin=())
    assert done.returncode == 0, done.stdout + done.stderr
    assert "1 use in it did not run" in done.stdout


def test_a_new_use_fails_the_run_even_in_a_worker(run, baseline, tmp_path):
    longer = TESTS.replace("env.step(0)", "env.step(0)\n        env.step(1)")
    (tmp_path / "test_old.py").write_text(longer)
    done = run(*HELD, *(["-p", "xdist.plugin", "-n", "1"] if find_spec("xdist") else []))
    assert (done.returncode, done.stdout.count("NEW")) == (1, 1), done.stdout + done.stderr
    assert "3 passed" in done.stdout
    assert (
        "2 uses in TestAgent.test_plays, where the baseline allows 1:\n"
        "    test_old.py:9\n    test_old.py:10\n"
    ) in done.stdout


def test_a_failed_run_leaves_the_baseline_alone(run, baseline):
    before = baseline.read_text()
    done = run("--compat-gym=off", HELD[1], "--compat-update-baseline")
    assert "No module named 'gym'" in done.stdout
    assert "left as it is" in done.stdout
    assert baseline.read_text() == before


def test_bad_options(run, python):
    messages = {
        "--compat-baseline=absent.json": "Add --compat-update-baseline",
        "--compat-baseline=test_old.py": "is not a gym-compat baseline",
        "--compat-update-baseline": "Add --compat-baseline=FILE",
        "--compat-pettingzoo=latest": "PettingZoo",
        "--compat-report=test_old.py": "is not a report",
    }
    script = f"""
        import pytest
        for option in {list(messages)}:
            status = pytest.main(["--assert=plain", "-p", "gymcompat.pytest_plugin", option])
            assert status == pytest.ExitCode.USAGE_ERROR, option
    """
    errors = python(script, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1").stderr.split("ERROR: ")[1:]
    assert len(errors) == len(messages)
    assert all(message in error for message, error in zip(messages.values(), errors))
