"""What ``verify`` runs, what it leaves alone, and when it refuses to call two runs equal."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest

OLD = """\
import gym
env = gym.make("Acrobot-v1")
{start}
obs = env.reset({seed})
for turn in range({turns}):
    obs, reward, done, info = env.step(env.action_space.sample())
    if done:
        env.reset()
{end}
"""
NEW = OLD.replace("import gym", "import gymnasium as gym").replace("obs =", "obs, _ =")
NEW = NEW.replace("done, info", "done, cut, info").replace("if done", "if done or cut")


def pair(start="", end="", seed="", turns=9):
    return (text.format(start=start, end=end, seed=seed, turns=turns) for text in (OLD, NEW))


def everything_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in files}


def test_a_program_that_seeds_nothing_is_given_the_same_entropy(verify):
    draws = "random.random(), random.Random().random(), np.random.rand(), default_rng().random()"
    start = "import random, numpy as np; from numpy.random import default_rng"
    done = verify(*pair(start, f"print(obs.tolist(), {draws}, list({{'a', 'b', 'c'}}))"))
    assert done.stdout.startswith("Proven: python main.py\n  The runs agree in 1 reset, 9 steps")
    assert (done.returncode, "not compared" in done.stdout) == (0, False)


def test_a_time_limit_that_changed_is_named_though_no_episode_reached_it(verify):
    old, new = pair()
    done = verify(old, new.replace('"Acrobot-v1"', '"Acrobot-v1", max_episode_steps=50'))
    assert "which made no difference here: 500 before, 50 after." in done.stdout
    assert "time limits" not in verify(old, new).stdout


def test_times_are_passed_over_and_the_rest_of_their_line_is_not(verify):
    old, new = pair("import time", "print('took', time.time_ns(), 'for', turn)")
    done = verify(old, new)
    assert (done.returncode, "were not compared: parts of 1 line" in done.stdout) == (0, True)
    assert "line 1 of the output" in verify(old, new.replace("turn)", "turn + 1)")).stdout


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"start": "import time", "seed": "seed=time.time_ns()"}, "not repeatable"),
        ({"end": "1 / 0"}, "ZeroDivisionError"),
        ({"start": "raise SystemExit"}, "did not seed, reset or step any env"),
        ({"start": "import sys; sys.settrace(None)"}, "trace function"),
    ],
)
def test_what_cannot_be_compared_is_not_proven(changes, why, verify):
    done = verify(*pair(**changes))
    assert (done.returncode, done.stdout[:10], why in done.stdout) == (1, "Not proven", True)


def test_a_training_of_days_is_stopped_and_a_later_difference_is_not_seen(verify):
    old, new = pair(turns=10**12)
    new = new.replace("    if done", "    assert turn < 60\n    if done")
    assert "stopped after 50 steps" in verify(old, new, "--steps", "50").stdout
    assert "AssertionError" in verify(old, new, "--steps", "70").stdout


@pytest.mark.parametrize("method", ["spawn", *["fork"] * hasattr(os, "fork")])
def test_workers_are_compared_in_whatever_order_they_take_their_tasks(method, verify):
    old = f"""
        import multiprocessing, gym
        def play(seed):
            env = gym.make("MountainCar-v0")
            env.reset(seed=seed)
            env.step(0)
        if __name__ == "__main__":
            with multiprocessing.get_context({method!r}).Pool(2) as pool:
                pool.map(play, range(6), 1)
    """
    new = old.replace(" gym\n", " gymnasium as gym\n")
    assert "agree in 6 resets, 6 steps" in verify(old, new).stdout
    done = verify(old, new.replace("step(0)", "step(seed // 5)"))
    assert "step 1: action (main.py:5)" in done.stdout


def test_a_hashed_seed_differs_unless_both_runs_get_gymnasiums_stream(verify):
    old, _ = pair("env.seed(3); env.action_space.seed(3)", "print(obs)")
    _, new = pair("env.action_space.seed(3)", "print(obs)", "seed=3")
    assert "add `--to gymnasium`" in verify(old, new, gym="0.21").stdout
    done = verify(old, new, "--to", "gymnasium", gym="0.21")
    assert (done.returncode, "Both runs had Gymnasium's" in done.stdout) == (0, True)
    done = verify(old, f"import compat\n{new}", "--to", "gymnasium", gym="0.21")
    assert (done.returncode, "still imports compat, at main.py:1" in done.stdout) == (1, True)


def test_a_revision_is_compared_and_nothing_of_the_users_changes(command, process, write, tmp_path):
    end = """\
import os, helper
print(os.path.islink("data/big.bin"), open("data/big.bin", "rb").read(2), helper.NAME)
open("data/big.bin", "r+b").write(b"no")
open("model.txt", "w").write("overwritten")
"""
    old, new = pair(end=end)
    git = "git", "-c", "user.name=a", "-c", "user.email=a@example.com"
    write(f"{old}# file: lib/helper.py\nNAME = 'one'\n# file: model.txt\nprecious")
    process(*git, "init"), process(*git, "add", "."), process(*git, "commit", "-m", "Start")
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "big.bin").write_bytes(b"ok" * 6_000_000)
    write(new)
    before = everything_in(tmp_path)

    def run():  # As after `pip install -e .`, the helper is on the path by its own folder.
        flags = "--gym", "0.23", "--before", "HEAD", "--run", "python main.py"
        return command("verify", *flags, check=False, PYTHONPATH=str(tmp_path / "lib"))

    assert run().returncode == 0
    assert everything_in(tmp_path) == before
    write("# file: lib/helper.py\nNAME = 'two'\n")
    assert "before: True b'ok' one\n    after:  True b'ok' two" in run().stdout


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_copy_and_no_process(ending, write, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (scratch := outside / "scratch").mkdir()
    note = f"import os, time; open({str(outside / 'pid')!r}, 'w').write(str(os.getpid()))"
    write(next(pair(end=f"{note}; time.sleep(99)")))
    before = everything_in(tmp_path)
    program = Path(sysconfig.get_path("scripts"), "gym-compat")
    child = subprocess.Popen(
        [program, "migrate", "--run", "python main.py", "."],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not ((outside / "pid").exists() and (pid := (outside / "pid").read_text())):
        assert child.poll() is None
        time.sleep(0.05)
    child.send_signal(ending)
    assert child.wait(30) == 128 + ending
    assert (everything_in(tmp_path), list(scratch.glob("*/copy"))) == (before, [])
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)


def test_a_shell_line_and_a_notebook_can_be_the_command(verify):
    def notebook(text):
        cell = {"cell_type": "code", "source": text, "metadata": {}, "outputs": []}
        cells = [{**cell, "execution_count": None}]
        content = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return f"{text}# file: main.ipynb\n{json.dumps(content)}"

    old, new = map(notebook, pair(end="print(obs)"))
    line = f"N=2 {sys.executable} main.py && echo 'all done'"
    assert "2 lines of output" in verify(old, new, program=line).stdout
    assert "agree in 1 reset, 9 steps" in verify(old, new, program="main.ipynb").stdout


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (["--before", "nowhere", "--run", "python main.py"], "neither a folder nor a git revision"),
        (["--before", ".", "--run", "python main.py"], "names the current folder"),
        (["--before", ".git", "--run", "python 'main.py"], "Check its quotes"),
        (["--before", ".git", "--run", " "], "--run is empty"),
        (["--before", ".git", "--run", "pyhton main.py"], "Check its spelling"),
        (["--before", ".git", "--run", "python main.py", "--steps", "0"], "Give 1 or more"),
    ],
)
def test_bad_input_is_refused(flags, why, command):
    done = command("verify", *flags, check=False)
    assert (done.returncode, why in done.stderr) == (2, True)
