import runpy
from pathlib import Path

import gymnasium
import legacy
import pytest

import compat
from compat.deprecations.catalogue import BY_CODE

DOCS = Path(__file__).parents[2] / "docs"


def test_the_page_is_in_step():
    page = runpy.run_path(str(DOCS / "make_codes.py"))["page"]()
    assert (DOCS / "codes.md").read_text() == page, "Run: python docs/make_codes.py"


@pytest.mark.parametrize("code", BY_CODE)
def test_the_example_warns_before_and_not_after(code, warned, monkeypatch, tmp_path):
    entry = BY_CODE[code]
    assert (entry.category is compat.DifferenceWarning) == code.startswith("GYM9")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "none at all" if code == "GYM905" else "dummy")
    modern = gymnasium.make("CartPole-v1")
    modern.reset()
    if code == "GYM905":  # CartPole's own drawing needs some driver.
        modern = legacy.NewEnv()
    names = {**vars(legacy), "compat": compat, "__name__": "example"}
    after_env = modern if entry.removed_in else compat.downgrade(modern)
    exec(entry.after, {**names, "env": after_env})
    assert code not in warned.codes
    exec(entry.before, {**names, "env": compat.downgrade(modern)})
    assert code in warned.codes
