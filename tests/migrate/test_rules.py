import re
import runpy
import shlex
from pathlib import Path

import numpy as np
import pytest
from rule_examples import EXAMPLES

from compat.migrate.rules import rule_names, rules

DOCS = Path(__file__).parents[2] / "docs"


def test_each_rule_has_an_example():
    assert sorted(EXAMPLES) == sorted(rule_names())


def test_the_manual_shows_the_examples():
    page = runpy.run_path(str(DOCS / "make_rules.py"))["page"]()
    assert (DOCS / "rules.md").read_text(encoding="utf-8") == page, "Run: python docs/make_rules.py"


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_the_work_of_its_rule(name, folder, monkeypatch):
    import gymnasium

    if name == "old_arithmetic" and np.__version__.startswith("1."):
        pytest.skip("NumPy 1 needs no rewrite")
    if name == "vector" and not hasattr(gymnasium.vector, "AutoresetMode"):
        pytest.skip("this rewrite needs Gymnasium 1.1")
    if name == "wrappers" and not hasattr(gymnasium.wrappers, "FrameStackObservation"):
        pytest.skip("Gymnasium 1.0 renamed this wrapper")
    example = EXAMPLES[name]

    def outcome():
        folder.write(example.without("+"))
        said = folder(*shlex.split(example.command), "main.py").err
        return folder.read(), re.findall(r"(?m)^main\.py:\d.*", said)

    expected = example.without("-"), example.says
    assert outcome() == expected
    if example.command.startswith("fix"):
        monkeypatch.delattr(rules()[name], "fix")
        assert outcome() != expected


def test_a_rules_name_selects_it(folder):
    source = "import numpy as np\nfrom collections import Iterable\nx = np.float(1)\n"
    everything = folder.codes(source)
    assert len(everything) == 2
    assert folder.codes(source, "--select", "numpy_aliases") == everything[1:]
    assert folder.codes(source, "--ignore", "numpy-aliases") == everything[:1]
    folder("fix", "--select", "collections_abc", ".")
    assert folder.read() == source.replace("collections", "collections.abc")
