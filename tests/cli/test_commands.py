import re
import signal
import sys
import textwrap
import zipfile

import pytest

PROBE = "import sys; print(__name__, sys.argv, sys.path[0], sys.stdin.read()); sys.exit(3)"


@pytest.fixture
def script(tmp_path):
    def write(source, name="train.py"):
        (tmp_path / name).write_text(textwrap.dedent(source))
        return name

    return write


@pytest.mark.parametrize(
    ("source", "arguments"),
    [
        (PROBE, ["train.py", "--gym", "x", "-m", "--", "-h"]),
        (PROBE, ["-m", "train", "--quiet", "a b", "--", "c"]),
        ("def fail():\n    1 / 0\nfail()", ["train.py"]),
        ("import os, signal; os.kill(os.getpid(), signal.SIGTERM)", ["train.py"]),
        ("def broken(:", ["train.py"]),
        ("", ["missing.py"]),
    ],
)
def test_run_behaves_as_python_does(source, arguments, script, command, process):
    script(source)
    ours = command("run", *arguments, check=False, input="typed")
    theirs = process(sys.executable, *arguments, check=False, input="typed")
    line, _, rest = ours.stderr.partition("\n")
    assert line.startswith("gym-compat: standing in for gym 0.21.0, the default")
    assert (ours.returncode, ours.stdout) == (theirs.returncode, theirs.stdout)
    assert rest.rpartition("python")[2] == theirs.stderr.rpartition("python")[2]
    assert ours.returncode in (1, 2, 3, -signal.SIGTERM, signal.SIGTERM)  # The last is Windows's.


def test_run_reaches_children_and_follows_the_pin(script, command):
    script("gym[atari]>=0.17,<0.20", "requirements.txt")
    name = script("""
        import multiprocessing, subprocess, sys
        from collections import Iterable

        def version(_=None):
            import gym
            return gym.__version__

        if __name__ == "__main__":
            for method in ("spawn", "spawn" if sys.platform == "win32" else "forkserver"):
                with multiprocessing.get_context(method).Pool(1) as pool:
                    print(*pool.map(version, [0]), flush=True)
            subprocess.run([sys.executable, "-c", "import train; print(train.version())"])
    """)
    done = command("run", name)
    assert done.stdout.split() == ["0.19.0"] * 3
    assert "gym 0.19.0, from gym>=0.17,<0.20 in requirements.txt" in done.stderr


def test_a_project_with_its_own_compat_and_sitecustomize(script, command, tmp_path):
    script("MINE = True", "compat.py")
    (tmp_path / "site").mkdir()
    script("import builtins; builtins.CUSTOM = True", "site/sitecustomize.py")
    name = script("""
        import pickle, gym, compat
        env = pickle.loads(pickle.dumps(gym.make("CartPole-v1")))
        assert compat.MINE and CUSTOM and env.reset().shape == (4,)
    """)
    command("run", name, PYTHONPATH=str(tmp_path / "site"))
    assert "compat.py hides this library's `compat`" in command("doctor").stdout


def test_quiet_and_strict_govern_legacy_uses_only(script, command):
    name = script("""
        import warnings, compat
        warnings.simplefilter("always")
        with compat.VideoWriter("a.mp4") as video:
            video.write(None)
        import gym
    """)
    quiet, strict = (command("run", flag, name, check=False) for flag in ("--quiet", "--strict"))
    assert (quiet.returncode, "GYM906" in quiet.stderr, "GYM401" in quiet.stderr) == (
        0,
        True,
        False,
    )
    assert (strict.returncode, "GYM906" in strict.stderr) == (1, True)
    assert "GymDeprecationWarning: GYM401" in strict.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["run"], "give a script"),
        (["run", "--gym", "0.99", "a.py"], "gym had no release 0.99"),
        (["run", "--without", "GYM1", "a.py"], "GYM1 cannot be left off"),
        (["run", "--quiet", "--strict", "a.py"], "not allowed with"),
        (["wheel", "new"], "not a gym release"),
    ],
)
def test_bad_usage(arguments, words, command):
    done = command(*arguments, check=False)
    assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_the_wheel_makes_plain_python_work(command, python, tmp_path):
    path = command("wheel", "0.17", "-o", "wheels").stdout.strip()
    assert path.endswith("gym-0.17.3+compat-py3-none-any.whl")
    with zipfile.ZipFile(tmp_path / path) as wheel:
        wheel.extractall(tmp_path / "site")
    script = "import gym, numpy; print(gym.__version__, gym.make('Taxi-v3').seed(1), numpy.int)"
    done = python(script, PYTHONPATH=str(tmp_path / "site"))
    assert done.stdout == "0.17.3 [1] <class 'int'>\n"


def test_doctor(script, command):
    script("gym==0.15.7", "requirements.txt")
    report = command("doctor").stdout
    assert "gym 0.15.7, from gym==0.15.7 in requirements.txt" in report
    assert re.search(r"Extra video +av .*\nClashes +none", report, re.DOTALL)
