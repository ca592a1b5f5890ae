import pytest

import compat
from compat.config import chosen_gym, using_gym
from compat.releases import gym_release


@pytest.mark.parametrize(
    ("text", "version"),
    [
        ("0.21", "0.21.0"),
        ("0.10", "0.10.11"),
        ("0.1", "0.1.7"),
        ("0.25.1", "0.25.1"),
        (" v0.17 ", "0.17.3"),
        ("0.21.0+compat", "0.21.0"),
    ],
)
def test_names(text, version):
    assert gym_release(text).version == version


@pytest.mark.parametrize(
    "text", ["0.27", "0.21.1", "1.0", "21", "0", "0.1.2.3", "new", ">=0.21", ""]
)
def test_unknown_releases(text):
    with pytest.raises(ValueError, match="release") as raised:
        gym_release(text)
    assert isinstance(raised.value, compat.CompatError)


def test_a_trait_holds_from_one_release_up_to_another():
    names = ["0.24.1", "0.25.0", "0.25.2", "0.26.0"]
    assert [gym_release(n).render_mode_gives_lists for n in names] == [False, True, True, False]


def test_the_active_release():
    with using_gym("0.17"):
        assert (chosen_gym().version, chosen_gym("0.23").version) == ("0.17.3", "0.23.1")
    assert chosen_gym().version == "0.21.0"
