"""The worker mechanism, through each class that uses it."""

import gc
import multiprocessing
import os
import signal
import sys
import traceback

import pytest
import vector_envs as toys
from systems import needs_fork

import compat
from compat.config import chosen_gym, using_gym
from compat.vector import SubprocVecEnv, SubprocVectorEnv
from compat.vector.async_vector_env import AsyncVectorEnv

kinds = pytest.mark.parametrize("kind", [AsyncVectorEnv, SubprocVecEnv, SubprocVectorEnv])


@pytest.fixture(autouse=True)
def _no_process_is_left():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


def printed(raised):
    return "".join(traceback.format_exception(raised.type, raised.value, raised.tb))


@kinds
def test_an_exception_comes_with_its_traceback_and_the_envs_go_on(kind):
    with kind([toys.OldCounter] * 3) as envs:
        envs.reset()
        with pytest.raises(KeyError, match="the third lever") as raised:
            envs.step([0, "raise", "raise"])
        assert "in worker 1" in printed(raised)
        assert "in misbehave" in printed(raised)
        assert envs.step([1, 2, 3])[1].tolist() == [1, 2, 3]


@kinds
def test_an_exception_that_cannot_be_pickled(kind):
    with kind([toys.OldCounter]) as envs:
        with pytest.raises(compat.CompatError, match="Unpicklable: this and that") as raised:
            envs.step(["raise oddly"])
        assert "in misbehave" in printed(raised)


@kinds
def test_an_env_that_cannot_be_made(kind):
    with pytest.raises(ZeroDivisionError):
        kind([toys.OldCounter, lambda: 1 / 0])


@kinds
def test_a_worker_that_exits(kind):
    with kind([toys.OldCounter] * 2) as envs:
        for _ in range(2):
            with pytest.raises(compat.CompatError, match="Worker 1 ended with code 7"):
                envs.step([0, "die"])


@kinds
def test_a_worker_that_is_killed(kind):
    with kind([toys.OldCounter] * 2) as envs:
        envs.processes[0].kill()
        number = getattr(signal, "SIGKILL", signal.SIGTERM)  # Windows has only the second.
        with pytest.raises(compat.CompatError, match=f"killed by signal {number:d}"):
            envs.reset()


@needs_fork
def test_a_dead_worker_whose_child_holds_the_pipe():
    wait, release = os.pipe()

    def with_helper():
        if os.fork() == 0:
            os.read(wait, 1)
            os._exit(0)
        return toys.OldCounter()

    with SubprocVecEnv([with_helper], "fork") as envs:
        try:
            with pytest.raises(compat.CompatError, match="code 7"):
                envs.step(["die"])
        finally:
            os.write(release, b"x")
            os.close(release)
            os.close(wait)


def test_close_during_a_step_with_a_large_answer_closes_the_env(tmp_path):
    class Talkative(toys.OldCounter):
        def step(self, action):
            return self.state, 0, False, {"log": bytes(2**22)}

        def close(self):
            (tmp_path / "closed").touch()

    envs = SubprocVecEnv([Talkative])
    envs.step_async([0])
    envs.close()
    assert (tmp_path / "closed").exists()


@needs_fork
def test_a_late_answer_is_not_taken_for_the_next():
    gate = multiprocessing.get_context("fork").Event()

    class Held(toys.OldCounter):
        def step(self, action):
            gate.wait()
            return super().step(action)

    with AsyncVectorEnv([Held], context="fork") as envs:
        envs.step_async([1])
        with pytest.raises(multiprocessing.TimeoutError):
            envs.step_wait(timeout=0)
        gate.set()
        assert envs.step([2])[1].tolist() == [2]
        gate.clear()
        envs.step_async([3])
        envs.close(terminate=True)


@kinds
def test_workers_end_when_the_vector_env_is_dropped(kind):
    processes = kind([toys.OldCounter] * 2).processes
    gc.collect()
    assert [process.is_alive() for process in processes] == [False, False]


def test_a_lambda_under_spawn_is_called_under_the_callers_release():
    with using_gym("0.17"):
        envs = SubprocVecEnv([lambda: toys.OldCounter(chosen_gym().version)], "spawn")
    with envs:
        assert envs.get_attr("length") == ["0.17.3"]


def test_shared_memory_under_spawn():
    with AsyncVectorEnv([lambda: toys.OldCounter()], context="spawn") as envs:
        envs.seed(4)
        assert envs.reset().tolist() == [[4, 0]]


def test_an_unknown_start_method():
    with pytest.raises(ValueError, match="Choose from"):
        SubprocVecEnv([toys.OldCounter], start_method="thread")


OLD_SCRIPT = """
import multiprocessing, threading, warnings
from compat.vector import SubprocVecEnv
from vector_envs import OldCounter

def train():
    threading.Thread(target=threading.Event().wait, daemon=True).start()
    warnings.simplefilter("always", DeprecationWarning)
    with SubprocVecEnv([OldCounter]) as envs:
        print(type(envs.processes[0]).__name__)

{}
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forked")
@pytest.mark.parametrize("before", ["pass", "import tqdm; tqdm.tqdm.get_lock()"])
def test_a_script_with_no_main_guard_forks_without_a_warning(before, python):
    done = python(OLD_SCRIPT.format(f"{before}; train()"))
    assert (done.stdout, done.stderr) == ("ForkProcess\n", "")


@pytest.mark.parametrize("method", ["spawn", pytest.param("forkserver", marks=needs_fork)])
def test_the_start_method_that_the_program_set_is_kept(method, python):
    main = f"if __name__ == '__main__': multiprocessing.set_start_method({method!r}); train()"
    assert python(OLD_SCRIPT.format(main)).stdout.lower() == f"{method}process\n"
