"""Files as people keep them: all outside an edit stays, byte for byte."""

import ast
import codecs
import json
import keyword
import os
import stat
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat.migrate.files.source import Source

OLD = """\
import gym
def play():
\tenv = gym.make('Acrobot-v1')  # café
\x0c
\ttitle = "é"; obs = env.reset()
\to, r, d, i = env.step(0)"""
NEW = """\
import gymnasium as gym
def play():
\tenv = gym.make('Acrobot-v1')  # café
\x0c
\ttitle = "é"; obs, _ = env.reset()
\to, r, terminated, truncated, i = env.step(0)
\td = terminated or truncated"""
SAVED = {
    "utf-8": str.encode,
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "latin-1": lambda text: f"# -*- coding: latin-1 -*-\n{text}".encode("latin-1"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 1).replace("\x0c\n", "\x0c\r\n").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_encodings_and_line_ends(way, folder):
    if way == "mixed":  # A last line has no end of its own to go by.
        old, new = (SAVED[way](text + "\n") for text in (OLD, NEW))
    else:
        old, new = SAVED[way](OLD), SAVED[way](NEW)
    Path("a.py").write_bytes(old)
    folder("fix", "a.py")
    assert Path("a.py").read_bytes() == new


@pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
def test_permissions_and_links_stay(folder):
    Path("a.py").write_text("import gym\n")
    Path("a.py").chmod(0o751)
    Path("link.py").symlink_to("a.py")
    Path("broken.py").symlink_to("nowhere")
    assert "broken.py: skipped" in folder("fix", ".").err
    assert Path("link.py").is_symlink()
    assert Path("a.py").read_text() == "import gymnasium as gym\n"
    assert stat.S_IMODE(Path("a.py").stat().st_mode) == 0o751


def test_a_failed_write_changes_no_file(folder, monkeypatch):
    before = folder.write("import gym\n# file: other.py\nimport gym\n")
    flushes = iter([None])

    def fill_the_disk(handle):
        if next(flushes, "full"):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    status, _, err = folder("fix", ".")
    assert (status, folder.read()) == (2, before)
    assert "other.py could not be written (No space left on device)" in err
    assert sorted(os.listdir()) == [".git", "main.py", "other.py"]


def test_diff_writes_nothing(folder):
    before = folder.write("import gym")
    status, out, _ = folder("fix", "--diff", ".")
    assert (status, folder.read()) == (1, before)
    assert "-import gym\n\\ No newline at end of file\n+import gymnasium as gym\n" in out


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("a.py", b"import gym\nprint 'two'\n", "cannot parse it (line 2"),
        ("a.py", b"x = " + b"[" * 500 + b"]" * 500, "cannot parse it"),
        ("a.py", b"x = " + b"-" * 9000 + b"1", "nested too deeply"),
        ("a.py", b"#" * (Source.size_limit + 1), "larger than the limit of 2,000,000"),
        ("a.py", b"x = 1\ny = 2\nz = '\xff'", "not in the encoding"),
        ("a.py", b"# coding: klingon\n", "cannot parse it"),
        ("a.py", b"x = 1\0", "cannot parse it"),
        ("a.ipynb", b'{"cells": [', "not a notebook"),
        ("a.IPYNB", b'{"cells": [{"cell_type": "Code", "source": ""}]}', "not a notebook"),
        ("a.ipynb", b'{"worksheets": []}', "not a notebook"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_is_named_and_the_rest_goes_on(name, data, why, folder):
    Path(name).write_bytes(data)
    folder.write("import gym\n")
    err = folder("fix", ".").err
    assert f"{name}: skipped" in err
    assert why in err
    assert (Path(name).read_bytes(), folder.read()) == (data, "import gymnasium as gym\n")


def test_a_long_chain_is_no_trouble(folder):
    folder.write("import gym\nenv = gym.make('Acrobot-v1')\nx = env.reset()" + " + 1" * 900)
    folder("fix", ".")
    assert "env.reset()[0] + 1" in folder.read()


def notebook(cells, **layout):
    def cell(source):
        kind = "markdown" if source.startswith("Then") else "code"
        outputs = [{"output_type": "stream", "text": ["import gym é\n"], "source": 1e-07}]
        lines = source if layout.get("indent") is None else source.splitlines(keepends=True)
        return {"cell_type": kind, "outputs": outputs, "source": lines}

    return json.dumps({"cells": list(map(cell, cells)), "nbformat": 4}, **layout)


CELLS = [
    (
        "!pip install gym\n%matplotlib inline\nimport gym",
        "!pip install gym\n%matplotlib inline\nimport compat",
    ),
    ("Then import gym.",) * 2,
    ("%%bash\necho 'env.reset(\n",) * 2,
    (
        "files = !ls é\nenv = gym.make(name)\nenv?",
        'files = !ls é\nenv = compat.make(name, gym="0.21.0")\nenv?',
    ),
    ("",) * 2,
    (
        "%%time\nfor n in (7\n% 2, 3):\n    !echo \\\n      $n\n    o, r, d, i = env.step(n)",
        "%%time\nfor n in (7\n% 2, 3):\n    !echo \\\n      $n\n"
        "    o, r, terminated, truncated, i = env.step(n)\n    d = terminated or truncated",
    ),
]


@pytest.mark.parametrize("layout", [{"indent": 1, "ensure_ascii": False}, {"indent": "\t"}, {}])
def test_notebooks(layout, folder):
    old, new = (notebook(cells, **layout).replace("\n", "\r\n") for cells in zip(*CELLS))
    Path("a.ipynb").write_bytes(old.encode())
    assert "a.ipynb:cell 6:6:18 GYM101" in folder("check", ".").out
    assert "+++ a.ipynb:cell 4\n" in folder("fix", "--diff", ".").out
    folder("fix", ".")
    assert Path("a.ipynb").read_bytes() == new.encode()


@pytest.mark.parametrize("cell", ["%time obs = env.reset()", "%%writefile a.py\nimport gym"])
def test_code_within_a_magic_holds_up_the_notebook(cell, folder):
    old = notebook(["import gym\nenv = gym.make('Acrobot-v1')", cell])
    Path("a.ipynb").write_text(old)
    assert "used in a magic" in folder("fix", ".").err
    assert Path("a.ipynb").read_text() == old


# `~` is any space, `^` any space or line break within brackets, and `$` the end of a line.
TEMPLATES = (
    """import gym as {g}$
class {C}({g}.Wrapper):$
→def reset(^self^)~:$
→→return self.env.reset(^)$
→def step(^self,^{a}^)~:$
→→{o}~,~{r}~,~{d}~,~{i}~=~self.env.step(^{a}^)$
→→return (^{o},^{r}^,^not {d}^,^{i}^)$
{e}~=~{C}(^{g}.make(^'Acrobot-v1'^,^)^)$
{e}~.~seed(^3^)$
{o}~=~(^{e}^.^reset(^)^)$
while {o}:$
→(^{o}^,^{r},^{d}^,^{i}^)~=~{e}.step(^{e}^.^dt^)$
→{e}.render(^mode^=^'rgb_array'^)$
""",
    """import gymnasium as {g}
class {C}({g}.Wrapper):
    def reset(self, *, seed=None, options=None):
        return self.env.reset(seed=seed, options=options)
    def step(self, {a}):
        {o}, {r}, terminated, truncated, {i} = self.env.step({a})
        {d} = terminated or truncated
        return {o}, {r}, (not {d}) and not truncated, (not {d}) and truncated, {i}
{e} = {C}({g}.make('Acrobot-v1', render_mode='rgb_array'))
{o}, _ = {e}.reset(seed=3)
while {o}:
    {o}, {r}, terminated, truncated, {i} = {e}.step({e}.unwrapped.dt)
    {d} = terminated or truncated
    {e}.render()
""",
)
RESERVED = {"self", "seed", "options", "terminated", "truncated", "gymnasium", "_"}
NAMES = st.text("abdefnv_éλ", min_size=1, max_size=5).filter(
    lambda name: name.strip("_") and not keyword.iskeyword(name) and name not in RESERVED
)
GAPS = {
    "~": ["", " ", "  ", " \\\n "],
    "^": ["", "", " ", "\n", "\n\t  ", "  # (a, 'b\n  "],
    "$": ["", "", "  ", "  # é, )", "\n", "\n# gym.make("],
}


@given(
    names=st.lists(NAMES, min_size=8, max_size=8, unique=True),
    indent=st.sampled_from([" ", "    ", "\t"]),
    ending=st.sampled_from(["\n", "\r\n"]),
    random=st.randoms(use_true_random=True),
)
def test_layout_and_names_make_no_difference(names, indent, ending, random, folder):
    old, new = (text.format(**dict(zip("gCeaordi", names))) for text in TEMPLATES)
    old = "".join(random.choice(GAPS[c]) if c in GAPS else c for c in old)
    old = old.replace("→", indent).replace("\n", ending)
    Path("a.py").write_bytes(old.encode())
    err = folder("fix", "--gym=0.23", "a.py").err
    fixed = Path("a.py").read_bytes().decode()
    assert ast.dump(ast.parse(fixed)) == ast.dump(ast.parse(new)), err
    assert fixed.count("\n") == fixed.count(ending)
    assert [fixed.count(c) for c in ("# é, )", "# gym.make(")] == [
        old.count(c) for c in ("# é, )", "# gym.make(")
    ]
    assert folder("fix", "--diff", "a.py").status == 0
