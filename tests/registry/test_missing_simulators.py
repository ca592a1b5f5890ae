"""With a simulator's package absent, its ids and modules name the extra that installs it."""

import pytest

HIDDEN = """
import sys
for name in ("Box2D", "mujoco", "ale_py", "gymnasium_robotics"):
    sys.modules[name] = None
import compat
compat.install("0.21")
import gym
"""


def test_each_family_names_its_extra(python):
    done = python(
        HIDDEN
        + """
for id in ("LunarLander-v2", "Hopper-v2", "Pong-v0", "FetchReach-v1"):
    try:
        gym.make(id)
    except gym.error.DependencyNotInstalled as error:
        print(error)
"""
    )
    extras = [line.partition("pip install ")[2] for line in done.stdout.splitlines()]
    assert extras == [f"'gym-compat[{name}]'" for name in ("box2d", "mujoco", "atari", "robotics")]


@pytest.mark.parametrize(("module", "extra"), [("mujoco_py", "mujoco"), ("atari_py", "atari")])
def test_an_old_simulators_module_names_its_extra(module, extra, python):
    done = python(f"{HIDDEN}import {module}", check=False)
    assert f"gym-compat[{extra}]" in done.stderr


def test_a_robot_can_be_subclassed_without_mujoco(python):
    python(f"{HIDDEN}from gym.envs.mujoco import AntEnv\nclass Mine(AntEnv): pass")
