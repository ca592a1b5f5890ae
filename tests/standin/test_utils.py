import copy
import gc
import json
import traceback
import warnings

import numpy as np
import pytest
from toy_envs import Library, box, toy

import compat
from compat import core, spaces
from compat.config import using_gym
from compat.envs.ezpickle import EzPickle
from compat.files import atomic_write
from compat.standin.utils import logger
from compat.standin.utils.closer import Closer
from compat.standin.utils.colorize import colorize
from compat.standin.utils.env_checker import check_env, data_equivalence
from compat.standin.utils.json_utils import json_encode_np
from compat.standin.utils.reraise import ReraisedException, reraise

CHECKING = ["0.19", "0.21", "0.23", "0.24.0", "0.24.1", "0.25", "0.26"]


@pytest.fixture(autouse=True)
def _default_level():
    yield
    logger.set_level(logger.WARN)


def test_colorize():
    assert colorize("a", "red") == "\x1b[31ma\x1b[0m"
    assert colorize("a", "cyan", bold=True, highlight=True) == "\x1b[46;1ma\x1b[0m"
    with pytest.raises(KeyError, match="Choose from gray"):
        colorize("a", "mauve")


class Board(core.Env, EzPickle):
    def __init__(self, size, fill=0):
        EzPickle.__init__(self, size, fill=fill)
        self.cells, self.action_space = [fill] * size, spaces.Discrete(size)


def test_an_ezpickled_env_starts_afresh_in_its_own_release():
    with using_gym("0.17"):
        board = Board(2, fill=7)
    board.cells.clear()
    twin = copy.deepcopy(board)
    assert twin.cells == [7, 7]
    assert twin._gym_release.version == twin.action_space._gym_release.version == "0.17.3"


def test_ezpickle_loads_gyms_state():
    board = Board.__new__(Board)
    board.__setstate__({"_ezpickle_args": (1,), "_ezpickle_kwargs": {"fill": 3}})
    assert board.cells == [3]


def test_closer_closes_what_is_alive_and_registered():
    closed, closer = [], Closer(atexit_register=False)
    envs = [type("Loud", (), {"close": lambda self, n=n: closed.append(n)})() for n in range(3)]
    assert list(map(closer.register, envs)) == [0, 1, 2]
    closer.unregister(0)
    closer.unregister(0)
    del envs[1]
    gc.collect()
    closer.close()
    assert closed == [2]
    with pytest.raises(AssertionError, match="Give it a close"):
        closer.register(object())


def test_closer_closes_at_exit(python):
    done = python("""
        from compat.standin.utils.closer import Closer
        class Loud:
            def close(self):
                print("closed")
        Closer().register(loud := Loud())
    """)
    assert done.stdout == "closed\n"


def test_atomic_write_replaces_the_file_and_spares_a_backup(tmp_path):
    (tmp_path / "a").write_text("old")
    (tmp_path / "a~").write_text("backup")
    with atomic_write(str(tmp_path / "a"), binary=True, fsync=True) as file:
        file.write(b"new")
        assert (tmp_path / "a").read_text() == "old"
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"a": "new", "a~": "backup"}


def test_a_failed_atomic_write_leaves_no_trace(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(TypeError), atomic_write(tmp_path / "a") as file:
        json.dump(["half", object()], file)
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"a": "old"}


def test_json():
    values = [np.float32([[0.5]]), np.int8(3), np.float64(0.1)]
    assert json.dumps(values, default=json_encode_np) == "[[[0.5]], 3, 0.1]"


def test_reraise_keeps_the_exception_and_where_it_came_from():
    def load():
        try:
            json.loads("{")
        except ValueError:
            reraise("Before.", "After.")

    with pytest.raises(
        ReraisedException, match=r"(?s)^Before.*json.decoder.JSON.*After.$"
    ) as raised:
        load()
    assert isinstance(raised.value.old_exc, json.JSONDecodeError)
    assert traceback.extract_tb(raised.tb)[-1].name == "raw_decode"
    with pytest.raises(compat.CompatError, match="except block"):
        reraise()


@pytest.mark.parametrize("name", ["MIN_LEVEL", "min_level"])
def test_the_level_can_be_assigned(name, capsys):
    setattr(logger, name, logger.INFO)
    logger.debug("hidden")
    logger.info("%d%% shown", 100)
    logger.info("100% shown")
    assert capsys.readouterr().err == "INFO: 100% shown\n" * 2
    assert logger.MIN_LEVEL == logger.min_level == 20


def test_warnings_point_at_the_caller():
    with pytest.warns(UserWarning, match="WARN: odd 3") as records:
        logger.warn("odd %d", 3)
    assert records[0].filename == __file__


def test_the_level_silences_the_checker():
    lib = Library.ours("0.21")
    with pytest.warns(UserWarning, match="between -1 and 1"):
        check_env(toy(lib, actions=box(lib)))
    logger.setLevel(logger.ERROR)
    with warnings.catch_warnings(record=True) as records:
        warnings.simplefilter("always")
        check_env(toy(lib, actions=box(lib)))
    assert not records


@pytest.mark.parametrize("version", CHECKING)
def test_check_env_passes_a_sound_env_and_refuses_a_broken_one(version):
    with using_gym(version):
        sound, broken = (toy(Library.ours(version)) for _ in range(2))
    check_env(sound)
    assert any(call[0] == "step" for call in sound.calls)
    step = broken.step
    broken.step = lambda action: (*step(action)[:-1], None)
    with pytest.raises(AssertionError, match="info of type NoneType"):
        check_env(broken)


@pytest.mark.parametrize("version", CHECKING[2:])
def test_check_env_wants_reset_to_take_a_seed(version):
    with using_gym(version):
        env = toy(Library.ours(version))
    reset = env.reset
    env.reset = lambda: reset()
    with pytest.raises(compat.CompatError, match="takes no seed"):
        check_env(env)


def test_check_env_notices_a_seed_that_is_ignored():
    with using_gym("0.26"):
        env = toy(Library.ours("0.26"))
    reset = env.reset
    env.reset = lambda seed=None, options=None: reset()
    with pytest.raises(AssertionError, match=r"Call super\(\).reset"):
        check_env(env)


def test_data_equivalence_gained_a_tolerance():
    one, near = ({"a": (np.array([value]),)} for value in (1.0, 1 + 1e-7))
    assert not data_equivalence(one, near)
    with using_gym("0.26"):
        assert data_equivalence(one, near)
        assert not data_equivalence(one, {"a": [np.array([1.0])]})
