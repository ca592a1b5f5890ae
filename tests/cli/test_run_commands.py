"""``run`` takes any command, and leaves alone what is not its business."""

import os
import shutil
import subprocess
import sys
import sysconfig
import textwrap

import pytest

TAXI = "import gym\ngym.make('Taxi-v2')\nprint(gym.__version__)\n"
needs_bash = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no bash")


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text))

    return write


@pytest.mark.parametrize(
    "words",
    [
        ["-u", "-X", "utf8", "-Wignore", "proj/train.py"],
        ["python", "-Bum", "proj.train"],
        ["-m", "cProfile", "-o", "profile", "proj/train.py"],
        ["--quiet", "--", "-c", TAXI],
        pytest.param(["bash", "scripts/train.sh"], marks=needs_bash),
        pytest.param(["scripts/train.sh"], marks=needs_bash),
    ],
)
def test_each_form_finds_the_code_that_it_runs(words, write, command):
    write("proj/train.py", TAXI)
    write("other.py", "import gym\ngym.make('Taxi-v3')")
    write("scripts/train.sh", "# python other.py\ncd proj/..\npython proj/train.py --seed 1\n")
    assert command("run", *words, PATH=os.defpath).stdout == "0.14.0\n"


@pytest.mark.skipif(
    not shutil.which("pytest", path=sysconfig.get_path("scripts")),
    reason="the install for wine writes no pytest.exe",
)
def test_a_tool_is_judged_by_the_tests_and_the_pin_is_found_in_a_package(write, command):
    write("tests/test_it.py", f"def test_it():\n{textwrap.indent(TAXI, '    ')}")
    assert "1 passed" in command("run", "pytest", "-p", "no:cacheprovider").stdout
    write("proj/train.py", TAXI)
    write("proj/requirements.txt", "gym==0.10.5")
    assert command("run", "-m", "proj.train").stdout == "0.10.5\n"


@pytest.mark.parametrize("name", ["gymcompat", "compat"])
def test_the_module_is_the_command(name, process):
    done = process(sys.executable, "-m", name, "run", "-c", "exit(7)", check=False)
    assert (done.returncode, "standing in for gym 0.21.0" in done.stderr) == (7, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["no-such-program"], "neither a script nor a command"),
        (["-uI", "a.py"], "flag -I would keep the stand-in away"),
        (["a.ipynb", "--quiet"], "takes no arguments"),
        (["--output", "b.ipynb", "a.py"], "no notebook was given"),
    ],
)
def test_what_cannot_be_run(words, message, command):
    done = command("run", *words, check=False)
    assert (done.returncode, message in done.stderr) == (2, True)


def test_a_child_in_another_environment_keeps_its_own_gym(write, command, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "old"], check=True)
    site = next((tmp_path / "old").rglob("site-packages"))
    write(site / "gym.py", "__version__ = 'its own'")
    write(site / "sitecustomize.py", "print('customised')")
    other = next(filter(os.path.isfile, sorted((tmp_path / "old").glob("*/python*"))))
    child = [str(other), "-c", "import gym; print(gym.__version__)"]
    done = command("run", "-c", f"import subprocess; subprocess.run({child})", PYTHONPATH=None)
    assert done.stdout == "customised\nits own\n"


@pytest.mark.parametrize("cache", ["a file/cache", f"a{os.pathsep}b"])
def test_an_unusable_cache_costs_one_temporary_folder(cache, write, command, tmp_path):
    write("a file", "")
    (tmp_path / "tmp").mkdir()
    variables = {"XDG_CACHE_HOME": str(tmp_path / cache), "TMPDIR": str(tmp_path / "tmp")}
    for _ in range(2):
        assert command("run", "-c", TAXI, **variables).stdout == "0.14.0\n"
    assert len(list(tmp_path.glob("tmp/*"))) == len(list(tmp_path.glob("tmp/*/0.14*"))) == 1


def test_a_run_shows_each_warning_once_and_sums_up_a_package(write, command, tmp_path):
    write(
        "site-packages/oldpack.py", "import gym\nenv = gym.make('Taxi-v3')\nenv.seed()\nenv.reset()"
    )
    write(
        "train.py",
        """
        import multiprocessing, gym, oldpack

        def work(_):
            gym.make("CartPole-v1").seed(0)

        if __name__ == "__main__":
            with multiprocessing.get_context("spawn").Pool(2) as pool:
                pool.map(work, range(4))
        """,
    )
    said = command("run", "train.py", PYTHONPATH=str(tmp_path / "site-packages")).stderr
    assert (said.count("GymDeprecationWarning"), said.count("package oldpack uses")) == (2, 1)


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("{}['ale.' + 'lives']", "Use --gym 0.19"),
        ("gym.make('Taxi-v3').monitor.start('a')", "gym.wrappers.Monitor(env, folder)"),
        ("from pettingzoo.classic import rps_v1; rps_v1.env()", "--pettingzoo 1.18"),
        ("gym.make('FrozenLake-v1')", "`--gym 0.19.0`"),
        ("from gym import scoreboard", "closed in 2017"),
        pytest.param(
            "gym.make('CartPole-v1').unwrapped.render(1, 2)",
            ".render() takes",
            marks=pytest.mark.skipif(sys.version_info < (3, 10), reason="3.9 names the code"),
        ),
    ],
)
def test_errors_point_the_right_way(code, hint, command):
    assert hint in command("run", "--gym", "0.17", "-c", f"import gym; {code}", check=False).stderr
