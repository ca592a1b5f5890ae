"""``check`` and ``explain``: what is found, what is looked at, and how it is shown."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from compat.deprecations.catalogue import BY_CODE

ROOT = Path(__file__).parents[2]
# Each line is marked with what must be found on it.
LEGACY = """\
import gym  # GYM401
import numpy as np, collections
import pkg_resources  # GYM503
import distutils.util  # GYM504
from gym.envs.classic_control import rendering  # GYM402
class Old(gym.GoalEnv):  # GYM110
    metadata = {"render.modes": []}  # GYM105
    def _seed(self, seed):  # GYM103 GYM106
        return gym.utils.seeding.hash_seed(seed)  # GYM202
    def _step(self, action):  # GYM101
        return 0, np.float(0), True, {}  # GYM501
    def _reset(self):  # GYM102
        return self.np_random.randint(2)  # GYM201
    def _render(self, mode): ...  # GYM104
env = gym.make("Taxi-v3")  # GYM401
env = gym.wrappers.Monitor(env, "out")  # GYM302
env = gym.wrappers.FrameStack(env, 4)  # GYM401
env.seed(0)  # GYM103
env.reset()
obs = env.reset()  # GYM102
obs, info = env.reset(return_info=True)  # GYM107
obs, reward, done, info = env.step(0)  # GYM101
env.render()  # GYM104
env.P  # GYM108
env.unwrapped.P, env.action_space, other.P, other.reset().x
gym.vector.make("Taxi-v3")  # GYM111
collections.Iterable  # GYM502
log.append(row, ignore_index=True)  # GYM505
"""
SMALL = "import gym\nobs = gym.make('Acrobot-v1').reset()\n"


def test_each_use_is_found_on_its_line(folder):
    lines = enumerate(LEGACY.splitlines(), 1)
    expected = [f"{n} {code}" for n, line in lines for code in re.findall(r"GYM\d+", line)]
    assert folder.codes(LEGACY) == expected


def test_text_and_status(folder):
    folder.write("é = 1; import gym\nimport gym\n")
    status, out, err = folder("check", "main.py")
    assert status == 1
    assert out.startswith("main.py:1:8 GYM401 gym is imported (removed in Gymnasium). When")
    assert out.endswith("\n\n    2  GYM401  gym is imported\n")
    assert "gym 0.21.0 (the default" in err
    assert "2 legacy uses in 1 file" in err


def test_modern_code_is_clean(folder):
    folder.write("import gymnasium as gym\nobs = gym.make('Acrobot-v1').reset()\n")
    assert folder("check", ".")[:2] == (0, "")


def test_the_release_decides_what_is_legacy(folder):
    assert folder.codes(SMALL) == ["1 GYM401", "2 GYM102"]
    Path("requirements.txt").write_text("gym==0.26.2")
    assert folder.codes(SMALL) == ["1 GYM401"]


def test_a_downgraded_env_is_still_a_legacy_use(folder):
    assert folder.codes("import compat\nobs = compat.downgrade(env).reset()") == ["2 GYM102"]


def test_a_file_is_checked_with_what_the_project_knows(folder):
    folder.write(
        "from envs import env\nobs = env.reset()\n# file: envs.py\nimport gym\nenv = gym.make(x)"
    )
    assert re.findall(r"(?m)^\S+ GYM\d+", folder("check", "main.py").out) == ["main.py:2:7 GYM102"]


def test_json_and_github(folder):
    folder.write("# file: a,b.py\nimport gym\n# file: old.py\nprint 1\n")
    report = json.loads(folder("check", "--format", "json", ".").out)
    assert (report["format"], report["version"]) == ("gym-compat check", 1)
    (finding,) = report["findings"]
    assert "gymnasium" in finding.pop("message").lower()
    assert finding == {"path": "a,b.py", "cell": None, "line": 1, "column": 1, "code": "GYM401"}
    assert report["summary"] == {"GYM401": 1}
    assert [file["path"] for file in report["skipped"]] == ["old.py"]
    error, warning = folder("check", "--format", "github", ".").out.splitlines()
    assert error.startswith("::error file=a%2Cb.py,line=1,col=1,title=GYM401::")
    assert warning.startswith("::warning file=old.py::")


@pytest.mark.parametrize(
    ("flags", "settings", "found"),
    [
        (["--select", "GYM1"], "", ["2 GYM102"]),
        (["--ignore", "gym102,GYM401"], "", []),
        (["--select=GYM102", "--ignore=GYM1"], "", ["2 GYM102"]),
        ([], 'ignore = ["GYM4"]', ["2 GYM102"]),
        (["--select=GYM4"], 'select = ["GYM1"]', ["1 GYM401"]),
        ([], 'exclude = ["m*.py"]', []),
        ([], 'gym = "0.26"', ["1 GYM401"]),
    ],
)
def test_choosing_codes(flags, settings, found, folder):
    Path("pyproject.toml").write_text(f"[tool.gym-compat]\n{settings}")
    assert folder.codes(SMALL, *flags) == found


@pytest.mark.parametrize(
    ("comment", "is_found"),
    [("noqa", False), ("noqa: E402, GYM401", False), ("NOQA:gym401", False), ("noqa: F401", True)],
)
def test_noqa(comment, is_found, folder):
    assert bool(folder.codes(f"from gym import (\n    spaces,\n)  # {comment}\n")) == is_found


@pytest.mark.parametrize(
    ("arguments", "settings", "why"),
    [
        (["check", "absent"], "", "There is no file or folder absent"),
        (["check", "--select=E501", "."], "", "no code starts so"),
        (["fix", "."], 'exclude = "old"', "Give a list of strings"),
        (["fix", "--gym=0.30", "."], "", "no release 0.30"),
        (["explain", "GYM100"], "", "There is no code GYM100"),
    ],
)
def test_bad_input(arguments, settings, why, folder):
    Path("pyproject.toml").write_text(f"[tool.gym-compat]\n{settings}")
    status, _, err = folder(*arguments)
    assert status == 2
    assert why in err


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_virtual_environments_and_ignored_files_are_passed_over(folder):
    names = ["env/lib/a.py", "runs/b.py", "src/c.py", "src/d.gen.py", ".cache/e.py"]
    folder.write("".join(f"# file: {name}\nimport gym\n" for name in names))
    Path("env/pyvenv.cfg").touch()
    Path(".gitignore").write_text("runs/\n*.gen.py\n")
    subprocess.run(["git", "init", "-q"], check=True, capture_output=True)
    assert re.findall(r"(?m)^(\S+):1:1", folder("check", ".").out) == ["src/c.py"]
    assert folder("check", "runs").status == folder("check", "src/d.gen.py").status == 1


def test_a_loose_script_does_not_pull_in_every_folder_beside_it(folder):
    os.rmdir(".git")
    consumer = "from main import env\nobs = env.reset()\n"
    folder.write(f"import gym\nenv = gym.make(x)\n# file: downloads/a.py\n{consumer}")
    assert "1 file would be" in folder("fix", "--diff", "main.py").err
    Path("downloads/__init__.py").touch()
    assert "downloads/a.py:1:1 left" in folder("fix", "--diff", "main.py").err


def test_the_users_code_is_never_run(folder):
    folder.write("import gym, side\ngym.make('side:A-v0')\n# file: side.py\nopen('ran', 'w')\n")
    folder("check", "."), folder("fix", ".")
    assert not os.path.exists("ran")


def test_explain(folder):
    out = folder("explain", "gym102").out
    assert out.startswith(BY_CODE["GYM102"].message())
    assert "After:\n\n    obs, info = env.reset()" in out
    assert re.findall(r"(?m)^GYM\d+", folder("explain").out) == list(BY_CODE)


def test_other_commands_do_not_load_the_rules(python):
    python("import compat.cli, sys; assert not [m for m in sys.modules if '.migrate' in m]")


def test_the_hooks_run_commands_that_exist(folder):
    folder.write(SMALL)
    entries = re.findall(r"entry: gym-compat (.+)", (ROOT / ".pre-commit-hooks.yaml").read_text())
    assert [folder(*entry.split(), "main.py").status for entry in entries] == [1, 0]


def test_fix_names_the_release_of_each_script(command, tmp_path):
    for name, id in [("a", "Pendulum-v0"), ("b", "Pendulum-v1"), ("c", "Taxi-v2")]:
        (tmp_path / f"{name}.py").write_text(f"import gym\nenv = gym.make('{id}')\nenv.reset()\n")
    command("fix", ".")
    for name, release in [("a", "0.20.0"), ("b", "0.21.0"), ("c", "0.14.0")]:
        assert f'gym="{release}"' in (tmp_path / f"{name}.py").read_text()


def test_fix_never_names_a_release_that_lacks_the_id(command, tmp_path):
    (tmp_path / "a.py").write_text("import gym\nenv = gym.make('Pendulum-v0')\nenv.reset()\n")
    assert "had no Pendulum-v0" in command("fix", "--gym", "0.21", "a.py").stderr
    assert 'gym="0.20.0"' in (tmp_path / "a.py").read_text()


def test_a_call_that_still_warns_is_still_listed(folder):
    source = """
        import compat, gymnasium
        env = compat.downgrade(gymnasium.make("CartPole-v1"))
        env.seed(1)
        obs = env.reset()
        obs, reward, done, info = env.step(0)
    """
    assert folder.codes(source) == ["3 GYM103", "4 GYM102", "5 GYM101"]
