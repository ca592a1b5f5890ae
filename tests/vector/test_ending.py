"""Workers end, whatever they are doing and whatever becomes of their parent.

A script's output is read until every process that holds it has ended. So a worker that stays
finishes its sleep, and says so there.
"""

import multiprocessing

import pytest
import vector_envs as toys
from systems import forks_by_default, needs_fork

from compat.vector import SubprocVecEnv, workers
from compat.vector.async_vector_env import AsyncVectorEnv


class ClosesSlowly(toys.OldCounter):
    def close(self):
        if multiprocessing.parent_process():
            toys.misbehave("hang")


def ended_by_force(envs):
    return [process.exitcode != 0 for process in envs.processes if not process.is_alive()]


def test_close_keeps_to_its_timeout_after_a_step_has_timed_out():
    envs = AsyncVectorEnv([toys.OldCounter])
    envs.step_async(["hang"])
    with pytest.raises(multiprocessing.TimeoutError):
        envs.step_wait(timeout=0.05)
    envs.close(timeout=0.1)
    assert ended_by_force(envs) == [True]


def test_close_has_a_timeout_of_its_own_and_spares_the_other_envs(monkeypatch):
    class Talkative(toys.OldCounter):
        def step(self, action):
            return self.state, 0, False, {"log": bytes(2**22)}

    monkeypatch.setattr(workers, "_SECONDS_TO_CLOSE", 2)
    envs = SubprocVecEnv([toys.OldCounter, Talkative])
    envs.step_async(["hang", 0])
    with pytest.warns(RuntimeWarning, match=r"Workers \[0\] .* ended by force") as warned:
        envs.close()
    assert (ended_by_force(envs), warned[0].filename) == ([True, False], __file__)


@forks_by_default
def test_an_env_that_is_stuck_in_its_own_close():
    envs = SubprocVecEnv([lambda: ClosesSlowly()])
    envs.close(timeout=0.1)
    assert ended_by_force(envs) == [True]


SCRIPT = """
import multiprocessing, os, signal, time
from compat.vector import ending, workers
from compat.vector.async_vector_env import AsyncVectorEnv
from vector_envs import OldCounter

ending.SECONDS_AT_EXIT = workers.SECONDS_AT_EXIT = 1

class Env(OldCounter):
    def step(self, is_stuck):
        if is_stuck:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            open("stuck", "w").close()
            time.sleep(60)
            print("stayed", flush=True)
        return super().step(0)

    def close(self):
        if multiprocessing.parent_process():
            print("closed", flush=True)

if __name__ == "__main__":
    envs = AsyncVectorEnv([Env, Env], shared_memory=False, {})
    envs.step_async([False, True])
    while not os.path.exists("stuck"):
        time.sleep(0.01)
    {}
"""


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_no_worker_outlives_a_parent_that_is_killed(method, python):
    done = python(SCRIPT.format(f"context={method!r}", "os.kill(os.getpid(), 9)"), check=False)
    assert done.stdout.split() == ["closed"], done.stderr


@pytest.mark.parametrize("daemon", [True, False])
def test_a_script_that_dies_before_close_exits(daemon, python):
    done = python(SCRIPT.format(f"daemon={daemon}", "1 / 0"), check=False)
    assert (done.returncode, done.stdout.split()) == (1, ["closed"])
    assert done.stderr.splitlines()[-1] == "ZeroDivisionError: division by zero"


@needs_fork
def test_a_worker_leaves_its_parents_garbage_alone(python):
    done = python("""
        import gc, multiprocessing
        import vector_envs as toys
        from compat.vector import SubprocVecEnv

        class Garbage:
            def __del__(self):
                print("in a worker" if multiprocessing.parent_process() else "here", flush=True)

        gc.disable()
        garbage = Garbage()
        garbage.cycle = garbage
        del garbage
        multiprocessing.set_start_method("fork")
        with SubprocVecEnv([lambda: [gc.collect(), toys.OldCounter()][1]]) as envs:
            envs.reset()
        gc.collect()
    """)
    assert done.stdout == "here\n"
