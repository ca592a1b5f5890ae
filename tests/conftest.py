import importlib.metadata
import os
import subprocess
import sys
import textwrap
import warnings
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
collect_ignore = [] if ORACLE else ["oracle"]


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


@pytest.fixture
def python(tmp_path):
    """Run a script in a new interpreter, in an empty folder."""

    def run(source, *flags, check=True, **environment):
        script = tmp_path / "script.py"
        script.write_text(textwrap.dedent(source))
        path = [str(Path(__file__).parent / "support"), os.environ.get("PYTHONPATH", "")]
        variables = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, path)), **environment}
        done = subprocess.run(
            [sys.executable, *flags, script.name],
            cwd=tmp_path,
            env={name: value for name, value in variables.items() if value is not None},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    return run
