"""``migrate --to gymnasium`` on a copy of each real package, which then runs without us."""

import importlib.metadata
import importlib.util
import json
import shutil
import sys
from pathlib import Path

import pytest

CORPUS = Path(__file__).parents[2] / "corpus"
PACKAGES = json.loads((CORPUS / "corpus.json").read_text())["packages"]
# What migrate says of each package that it leaves. All the others must move.
LEFT = {
    "gym-super-mario-bros": "must inherit from the gymnasium.Env class",
    "lbforaging": "so many ids",
    "ma-gym": "`done` for each agent",
    "mo-gym": "RunningMeanStd` differs or is gone",
}
PLAY = """\
import json
import random

import gym
import numpy as np

import {module}
{plugins}

def decoded(action):
    if isinstance(action, dict):
        return np.array(action["array"], action["dtype"])
    return list(map(decoded, action)) if isinstance(action, list) else action


random.seed(7)
np.random.seed(7)
env = gym.make({env_id!r}, **{kwargs!r})
{start}
for action in json.load(open("actions.json")):
    action = decoded(action)
    obs, reward, {flags}, info = env.step({action})
    print(np.asarray(reward).tolist())
    if {is_over}:
        env.reset()
"""
WITHOUT_US = """
import runpy, sys
sys.modules.update(dict.fromkeys(["gym", "compat", "gymcompat"]))
runpy.run_path("play.py", run_name="__main__")
"""


def program_for(entry):
    """A script in the API of the package's own era."""
    is_modern = entry["api"] == "five_tuple"
    legal = entry.get("legal_actions")
    return PLAY.format(
        **entry,
        plugins="".join(
            f"import {p.module}\nwith gym.envs.registration.namespace({p.name!r}):\n"
            f"    {p.module}.{p.attr}()\n"
            for p in importlib.metadata.entry_points(group="gym.envs")
            if p.module.startswith(entry["module"])
        ),
        start="env.seed(7)\nenv.reset()" if entry["api"] == "seed" else "env.reset(seed=7)",
        flags="terminated, truncated" if is_modern else "done",
        is_over="terminated or truncated" if is_modern else "np.all(done)",
        action=f"int(random.choice(sorted(env.{legal})))" if legal else "action",
    )


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_moves(name, tmp_path, command, process):
    entry = PACKAGES[name]
    module = entry["module"].partition(".")[0]
    (original,) = importlib.util.find_spec(module).submodule_search_locations
    shutil.copytree(original, tmp_path / module, ignore=shutil.ignore_patterns("__pycache__"))
    actions = json.loads((CORPUS / "traces" / f"{name}.json").read_text())["actions"]
    (tmp_path / "actions.json").write_text(json.dumps(actions[:60]))
    (tmp_path / "play.py").write_text(program_for(entry))

    flags = "--to", "gymnasium", "--gym", entry["native_gym"], "--run", "python play.py"
    done = command("migrate", *flags, ".", check=False)
    print(done.stdout)
    if name in LEFT:
        assert LEFT[name] in done.stdout
        return
    assert (done.returncode, "60 steps" in done.stdout) == (0, True)
    assert len(process(sys.executable, "-c", WITHOUT_US).stdout.splitlines()) >= 60
