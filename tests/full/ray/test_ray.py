"""Ray tasks and actors give the numbers of one process. Ray can reach nothing but itself."""

import re
import shutil
import sys
from pathlib import Path

import pytest

import compat

HERE = Path(__file__).parent
COMMAND = Path(sys.executable).with_name("gym-compat")
# With a process namespace too, nothing of Ray's outlives the test.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
# gym 0.23 has other random streams than the default release, so a worker that missed it shows.
HOOK = "{'worker_process_setup_hook': lambda: compat.install('0.23')}"


@pytest.fixture
def on_cluster(process):
    if not shutil.which("unshare"):
        pytest.fail("Ray runs only in a network namespace, which needs Linux and `unshare`.")
    if (trial := process(*ISOLATED, "true", check=False)).returncode:
        pytest.fail(f"Ray runs only in a network namespace, and none can be made: {trial.stderr}")
    return lambda python, *job: process(*ISOLATED, python, HERE / "cluster.py", *job)


def differences(done):
    verdicts = dict(re.findall(r"^([\w -]+): (same|DIFFERENT)$", done.stdout, re.M))
    assert len(verdicts) == 12, done.stdout
    return {name for name, verdict in verdicts.items() if verdict != "same"}


def test_through_the_wheel(on_cluster, environment):
    node = environment("node", layered=True)
    node.run(COMMAND, "wheel", "0.23", "-o", "wheels")
    node.install(*node.folder.glob("wheels/*.whl"))
    assert not differences(on_cluster(node.python, node.python, HERE / "job.py", "None"))


def test_through_runtime_env(on_cluster):
    run = [COMMAND, "run", "--gym", "0.23"]
    assert not differences(on_cluster(sys.executable, *run, HERE / "job.py", HOOK))


def test_the_recipe(on_cluster, recipe, tmp_path):
    (tmp_path / "on_ray.py").write_text(recipe("on_ray.py"))
    done = on_cluster(sys.executable, sys.executable, "on_ray.py")
    env = compat.make("CartPole-v1", gym="0.23")
    assert str([env.reset(seed=seed)[0].tolist() for seed in range(4)]) in done.stdout
