"""The stand-in beside the real old stacks, live. They are installed in $OLD_STACKS."""

import json
import os
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import simulator_checks as checks
from old_stacks import Stack, old_roms, run_ours, run_real

from compat.envs.atari import ids as atari_ids
from compat.releases import gym_release

FOLDER = Path(os.environ["OLD_STACKS"])
RECORDED = Path(__file__).parents[2] / "simulators" / "recorded"
ATARI_PY = Stack("atari-py", "0.17.3")
GAMES = {
    spec.id.removesuffix("Deterministic-v0"): spec.kwargs["game"]
    for spec in atari_ids(gym_release("0.17"))
    if spec.id.endswith("Deterministic-v0") and "-ram" not in spec.id
}


def compare(stack, jobs):
    real = run_real(stack, jobs, FOLDER)
    ours, _ = run_ours(stack, checks.from_the_same_states(jobs, real))
    for name, job in jobs.items():
        checks.assert_same(name, job, ours[name], real[name])


@pytest.mark.parametrize("stack", checks.RECORDED, ids=str)
def test_what_is_recorded_is_what_the_real_stack_gives(stack):
    recorded, jobs = json.loads((RECORDED / f"{stack}.json").read_text()), checks.RECORDED[stack]
    live = run_real(stack, checks.from_the_same_states(jobs, recorded), FOLDER)
    if pictures := recorded.pop("mujoco_py_pictures", None):
        checks.assert_same_pictures(live.pop("mujoco_py_pictures"), pictures)
    assert checks.distance(live, recorded) <= 1e-9


@pytest.mark.parametrize(
    ("gym", "versions"),
    [("0.15.7", (2, 3)), ("0.21.0", (2, 3)), ("0.24.1", (2, 3, 4)), ("0.26.2", (2, 3, 4))],
)
def test_mujoco(gym, versions):
    compare(Stack("mujoco", gym), checks.robot_jobs(versions, 300))


@pytest.mark.parametrize("gym", ["0.10.11", "0.15.7", "0.21.0"])
def test_mujoco_fetch_and_subclasses(gym):
    tasks = ("Reach", "ReachDense", "Push", "PickAndPlace", "Slide")
    ids = (f"Fetch{task}-v1" for task in tasks)
    jobs = {id: ["robotics", {"id": id, "seed": 3, "steps": 3}] for id in ids}
    compare(Stack("mujoco", gym), {**jobs, "own_robots": ["own_robots", {}]})


@cache
def game_is_exact(name):
    """Give also whether the stand-in warned."""
    jobs = checks.atari_jobs([f"{name}-v0", f"{name}-v4"], [1, 2, 3], 1000)
    ours, printed = run_ours(ATARI_PY, jobs, GYM_COMPAT_ROMS=str(old_roms(ATARI_PY, FOLDER)))
    hangs = name == "Defender"  # The real stack never returns from loading it.
    return not hangs and ours == run_real(ATARI_PY, jobs, FOLDER), "GYM909" in printed


@pytest.mark.parametrize("name", GAMES)
def test_atari_py_game_is_exact_or_warns(name):
    assert any(game_is_exact(name))


def test_atari_py_games_are_mostly_exact_and_silent():
    results = {name: game_is_exact(name) for name in GAMES}
    print("Not exact:", [name for name, (is_exact, _) in results.items() if not is_exact])
    print("Warned:", [name for name, (_, warns) in results.items() if warns])
    assert len(results) == 62
    assert list(results.values()).count((True, False)) >= 55


@pytest.mark.parametrize(
    ("gym", "ale_py"),
    [("0.21.0", "0.7.3"), ("0.23.1", "0.7.4"), ("0.25.2", "0.7.5"), ("0.26.2", "0.8.1")],
)
def test_ale_py(gym, ale_py):
    ids = ["Pong-v0", "MsPacman-v4", "SeaquestNoFrameskip-v0", "ALE/Breakout-v5", "ALE/Qbert-v5"]
    compare(Stack("ale-py", gym, ale_py), checks.atari_jobs(ids, [1, 2, 3], 1000))


@pytest.mark.parametrize("gym", checks.RACING)
def test_box2d_landers_and_walkers(gym):
    ids = checks.LANDERS_AND_WALKERS.split()
    compare(Stack("box2d", gym), checks.box2d_jobs(ids, range(20), 1000))


@pytest.mark.parametrize("gym", checks.RACING)
def test_box2d_racing(gym):
    compare(Stack("box2d", gym), checks.box2d_jobs([checks.RACING[gym]], range(2), 1000))


@pytest.mark.parametrize("gym", checks.RACING)
def test_box2d_racing_pictures(gym):
    stack, arguments = Stack("box2d", gym), {"id": checks.RACING[gym], "seed": 0, "steps": 300}
    jobs = {"job": ["racing_pictures", arguments]}
    ours, real = (
        np.frombuffer(bytes.fromhex("".join(result["job"]["pictures"])), np.uint8).reshape(-1, 3)
        for result in (run_ours(stack, jobs)[0], run_real(stack, jobs, FOLDER))
    )
    share = (ours != real).any(axis=1).mean()
    print(f"{share:.2%} of the pixels differ.")
    assert share < 0.01
