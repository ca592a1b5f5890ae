import pytest

from compat.registry import EnvRegistry
from compat.releases import gym_release


@pytest.fixture
def make(warned):
    return lambda id, gym, **arguments: EnvRegistry.of(gym_release(gym)).make(id, **arguments)


@pytest.fixture
def differences(warned):
    """Give the text of the GYM909 warnings so far."""
    return lambda: [str(r.message) for r in warned.all if r.message.code == "GYM909"]
