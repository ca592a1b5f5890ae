"""Notebooks, in a real kernel."""

import json
import sys

import pytest

RENDER = """
import time
env.reset()
start = time.monotonic()
for _ in range(300):
    env.step(0)[2] and env.reset()
    env.render()
print(time.monotonic() - start)
"""
EVALUATE = "compat.evaluate(lambda observation: 0, env, 1, frames=True)"
MONITOR = """
monitor = compat.Monitor(env, 'a"<b>' if compat.__file__[0] == "/" else "a")
monitor.reset()
monitor.close()
monitor
"""
EXECUTE = """
import nbclient, nbformat
notebook = nbformat.read("a.ipynb", 4)
nbclient.execute(notebook, kernel_name="python3")
print(*(output.get("text", "") for cell in notebook.cells for output in cell.outputs))
"""


@pytest.fixture
def notebook(tmp_path):
    def write(*sources):
        blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        content = {
            "cells": [{**blank, "source": source} for source in sources],
            "metadata": {"kernelspec": {"name": "its-authors", "display_name": "Gone"}},
            "nbformat": 4,
            "nbformat_minor": 2,
        }
        (tmp_path / "a.ipynb").write_text(json.dumps(content))
        return tmp_path / "a.ipynb"

    return write


def test_run_executes_the_cells_and_stops_at_a_failure(notebook, command, tmp_path):
    start = (
        "import gym, compat\nenv = gym.make('CartPole-v1')\ngym.make('Taxi-v2')\ngym.__version__"
    )
    path = notebook(start, RENDER, EVALUATE, MONITOR, "env.monitor", "print('not reached')")
    before = path.read_bytes()
    done = command("run", "--quiet", "--output", "b.ipynb", "a.ipynb", check=False)
    assert (done.returncode, path.read_bytes()) == (1, before)
    assert done.stdout.startswith("'0.14.0'\n")
    assert "not reached" not in done.stdout
    assert "cell 2 of 6" in done.stderr
    assert "AttributeError stopped a.ipynb at cell 5 of 6" in done.stderr

    outputs = [cell["outputs"] for cell in json.loads((tmp_path / "b.ipynb").read_text())["cells"]]
    assert len([output for output in outputs[1] if "image/png" in output.get("data", {})]) == 1
    for cell in outputs[2:4]:
        assert 'src="data:video/mp4;base64,' in "".join(cell[-1]["data"]["text/html"])
    assert [output["output_type"] for output in outputs[4]] == ["error", "stream"]
    assert "gym.wrappers.Monitor" in "".join(outputs[4][1]["text"])


def test_the_extension_activates_the_stand_in_for_the_notebooks_code(notebook, process):
    notebook("%load_ext gymcompat", "import gym\ngym.make('Pendulum-v0')\nprint(gym.__version__)")
    said = process(sys.executable, "-c", EXECUTE, JPY_SESSION_NAME="far/a.ipynb").stdout
    assert "standing in for gym 0.20.0, from the id Pendulum-v0 at cell 2 of a.ipynb" in said
    assert " 0.20.0\n" in said


def test_the_picture_is_updated_a_few_times_a_second_and_ends_on_the_last_frame(monkeypatch):
    from types import SimpleNamespace

    import numpy as np

    from compat.display import inline

    sent, hooks, clock = [], {}, iter(np.arange(10_000) / 100)
    publisher = SimpleNamespace(publish=lambda data, **how: sent.append((data, how["update"])))
    events = SimpleNamespace(register=hooks.__setitem__)
    monkeypatch.setattr(inline, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    picture = inline.InlinePicture(SimpleNamespace(display_pub=publisher, events=events))
    for shade in range(100):  # One second.
        picture.show(np.full((2, 2, 3), shade))
    hooks["post_execute"]()
    assert [is_update for _, is_update in sent] == [False, True, True, True, True]
    picture.show(np.full((2, 2, 3), 99))
    assert sent[-1] == (sent[-2][0], False)


@pytest.mark.parametrize("text", ["", "{}", '{"cells": [', "[1]"])
def test_a_damaged_notebook_is_refused(text, command, tmp_path):
    (tmp_path / "a.ipynb").write_text(text)
    done = command("run", "a.ipynb", check=False)
    assert (done.returncode, "not a whole notebook" in done.stderr) == (2, True)
