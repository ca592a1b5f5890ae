"""These tests need the real packages that the ``trainers`` row installs."""

import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:  # Only our own warnings are errors here.
            item.add_marker(pytest.mark.filterwarnings("ignore", "error:GYM9"), append=False)


@pytest.fixture
def example(tmp_path, monkeypatch):
    """Run a file of examples/ in an empty folder, with no display, and give its globals."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    return lambda name: runpy.run_path(str(EXAMPLES / name), run_name="__main__")
