"""Nothing passes unread, and no name or fault does harm on its way out."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat.migrate.files.notebook import Notebook
from compat.migrate.files.source import Unreadable
from compat.migrate.rules import rules

OLD = 'import gym\nenv = gym.make("MountainCar-v0")\nobs = env.reset()\n'


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def test_check_fails_on_a_skipped_file_that_mentions_gym(folder):
    folder.write("import os\nprint 'two'\n")
    assert folder("check", ".").status == 0
    folder.write("import gym\nprint 'two'\n")
    done = folder("check", ".")
    assert (done.status, "skipped code in 1 file may use gym" in done.err) == (1, True)
    assert folder("check", "--format", "github", ".").out.startswith("::error file=main.py::")
    Path("pyproject.toml").write_text('[tool.gym-compat]\nexclude = ["main.py"]\n')
    Path("other.py").write_text("")
    assert folder("check", ".").status == 0


@pytest.mark.parametrize(
    "cell", ["  x = 1", ">>> x", "np.*load*?", "# Set-up\n%%bash\nls -l $HOME", "print 1"]
)
def test_an_odd_cell_does_not_cost_the_notebook(cell, folder):
    Path("a.ipynb").write_text(notebook(cell, OLD))
    assert "a.ipynb:cell 2:1:1 GYM401" in folder("check", ".").out
    folder("fix", ".")
    first, second = (c["source"] for c in json.loads(Path("a.ipynb").read_text())["cells"])
    assert (first, "obs, _ = env.reset()" in second) == (cell, True)


def test_fix_leaves_what_a_skipped_cell_may_use(folder):
    Path("a.ipynb").write_text(notebook(OLD, "print env.step(0)[2]"))
    assert "a.ipynb:cell 2: skipped" in folder("fix", ".").err
    first = json.loads(Path("a.ipynb").read_text())["cells"][0]["source"]
    assert first == OLD
    assert folder("check", ".").status == 1


WORDS = ["%", "%%", "!", "?", "time", "bash", "x", " ", "=", "(", ")", "\\", "\n", "\r", "'", '"""']
CODE = st.lists(st.sampled_from([*WORDS, "é", "\0", "\f", "\ud800", "#", "if x:"])).map("".join)
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "python"]) | CODE,
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(st.sampled_from(["cells", "cell_type", "source", "metadata"]), inner)
    ),
    max_leaves=8,
)


@given(st.lists(CODE, max_size=3))
def test_any_cells_are_read_or_skipped_one_by_one(cells):
    read = Notebook(Path("a.ipynb"), "a.ipynb", notebook(*cells).encode())
    assert [code for _, code in read.parts()] == [f"{cell}\n" for cell in cells]


@given(JSON.map(json.dumps) | CODE.map(notebook), st.integers(0, 200))
def test_any_other_json_is_read_or_refused_with_a_reason(text, length):
    for data in (text.encode(), text.encode()[:length]):
        try:
            said = Notebook(Path("a.ipynb"), "a.ipynb", data).shown
        except Unreadable as error:
            said = str(error)
        assert said in ("a.ipynb", "it is not a notebook in format 4; save it from Jupyter")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
@pytest.mark.parametrize(
    "words", [["check"], ["check", "--format", "github"], ["fix", "--diff"], ["fix"]], ids=" ".join
)
def test_a_files_name_cannot_write_to_the_terminal(words, folder):
    name = "a\n::warning::\x1b[2J"
    Path(f"{name}.py").write_text(OLD)
    Path(f"{name}2.py").write_text("print 1")
    said = "".join(folder(*words, ".")[1:])
    assert "[2J.py" in said
    assert "\x1b" not in said
    assert "\n::warning::" not in said


def test_an_annotation_has_the_path_from_the_workspace(folder, tmp_path, monkeypatch):
    folder.write("# file: agents/dqn/main.py\nimport gym\n")
    monkeypatch.chdir("agents")
    for workspace, path in [("", "agents/dqn"), (tmp_path.parent, f"{tmp_path.name}/agents/dqn")]:
        monkeypatch.setenv("GITHUB_WORKSPACE", str(workspace))
        assert folder("check", "--format", "github", ".").out.startswith(f"::error file={path}/")


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_patch_has_the_files_own_line_ends(ending, tmp_path, process):
    (tmp_path / "main.py").write_bytes(OLD.encode().replace(b"\n", ending))
    words = [sys.executable, "-m", "gymcompat", "fix", "--diff", "main.py"]
    patch = subprocess.run(words, cwd=tmp_path, capture_output=True).stdout
    assert patch.startswith(b"--- main.py\n+++ main.py\n@@ -1,3 +1,3 @@\n-import gym" + ending)
    assert patch.count(b"\r") == 5 * ending.count(b"\r")


def test_an_internal_error_names_the_file_and_changes_nothing(folder, monkeypatch):
    def fail(plan, use, call):
        raise KeyError("planted")

    monkeypatch.setattr(rules()["reset_calls"], "_rewrite", fail)
    before = folder.write(f"import gym\n# file: other.py\n{OLD}")
    done = folder("fix", ".")
    assert (done.status, folder.read()) == (2, before)
    assert "other.py:3:7 could not be analysed, so no file was changed" in done.err


def test_a_long_table_of_numbers_is_kept(folder):
    table = "table = [" + "1.5, (2, -3e-2),\n" * 10_000 + "np.float(4)]\n"
    folder.write(f"import numpy as np\n{table}{OLD}")
    folder("fix", ".")
    assert table.replace("np.float", "float") in folder.read()
    assert folder.read().endswith("obs, _ = env.reset()\n")
