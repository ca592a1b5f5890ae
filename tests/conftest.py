import importlib.metadata
import os
import subprocess
import sys
import sysconfig
import textwrap
import warnings
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from compat.deprecations.emit import forget_shown

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("full", settings.get_profile("quick"), max_examples=1500)
settings.load_profile("full" if os.environ.get("GYM_COMPAT_FULL") else "quick")

# tox names the real gym of a row here, so a row whose gym is missing fails instead of skipping.
ORACLE = os.environ.get("GYM_COMPAT_ORACLE")
collect_ignore = [
    "standin/cases",
    "simulators/cases",
    "restored/cases",
    "adapters/cases",
    "multiagent/cases",
    "proof/cases",
    "recording/cases",
    "display/cases",
    *([] if ORACLE else ["oracle"]),
]
# These need more packages or more time, so they run in their tox rows, or when they are named.
collect_ignore += [
    "arithmetic",
    "corpus",
    "simulators",
    "gyms_own",
    "old_pettingzoo",
    "trainers",
    "typing",
    "proof",
    "full",
]


def pytest_report_header():
    found = (f"{name} {importlib.metadata.version(name)}" for name in ("gymnasium", "numpy"))
    return ", ".join([*found, f"real gym {ORACLE or 'not used'}"])


@pytest.fixture(autouse=True)
def _every_place_warns_afresh():
    forget_shown()


class Warned:
    def __init__(self, records):
        self._records = records

    @property
    def all(self):
        return [record for record in self._records if str(record.message).startswith("GYM")]

    @property
    def codes(self):
        return [record.message.code for record in self.all]

    def only(self, code):
        (record,) = [record for record in self.all if record.message.code == code]
        return record


@pytest.fixture
def warned():
    """This library's warnings during the test."""
    with warnings.catch_warnings(record=True) as records:
        warnings.simplefilter("always")
        yield Warned(records)


@pytest.fixture(scope="session")
def cache_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def process(tmp_path, cache_folder):
    """Run a program in an empty folder. A variable given as None is unset."""
    (tmp_path / ".git").mkdir()  # Stops the search for a pin of gym.

    def run(*arguments, check=True, input="", **environment):
        path = [str(Path(__file__).parent / "support"), os.environ.get("PYTHONPATH", "")]
        variables = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(filter(None, path)),
            "XDG_CACHE_HOME": str(cache_folder),
            **environment,
        }
        done = subprocess.run(
            list(map(str, arguments)),
            cwd=tmp_path,
            env={name: value for name, value in variables.items() if value is not None},
            input=input,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def python(process, tmp_path):
    """Run a script in a new interpreter."""

    def run(source, *flags, **settings):
        (tmp_path / "script.py").write_text(textwrap.dedent(source))
        return process(sys.executable, *flags, "script.py", **settings)

    return run


@pytest.fixture
def command(process):
    """Run the installed gym-compat command."""
    return partial(process, Path(sysconfig.get_path("scripts"), "gym-compat"))
