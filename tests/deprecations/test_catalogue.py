import re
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


NEED_THE_STAND_IN = [
    code
    for code, entry in BY_CODE.items()
    if entry.removed_in
    and code != "GYM506"
    and (code.startswith("GYM5") or re.search(r"(import|from) gym\b", entry.before))
]
# tests/simulators, tests/standin and tests/multiagent bring these about.
NEED_A_PACKAGE = ["GYM601", "GYM602", "GYM603", "GYM604", "GYM909", "GYM910", "GYM911"]
# tests/restored brings these about, in files that are rewritten.
NEED_A_PACKAGE += ["GYM506", "GYM912", "GYM913"]


def test_the_examples_that_need_the_stand_in(python):
    done = python(f"""
        import warnings, compat, gymnasium, numpy as np
        from importlib.util import find_spec
        from compat.deprecations.catalogue import BY_CODE
        still_there = {{
            "GYM503": find_spec("pkg_resources"),
            "GYM504": find_spec("distutils"),
        }}
        compat.install()
        for code in sorted({NEED_THE_STAND_IN}, key=lambda code: code != "GYM401"):
            for example in ("after", "before"):
                names = {{**globals(), "env": gymnasium.make("FrozenLake-v1")}}
                with warnings.catch_warnings(record=True) as found:
                    warnings.simplefilter("always")
                    exec(compile(getattr(BY_CODE[code], example), code, "exec"), names)
                warned = any(str(warning.message).startswith(code) for warning in found)
                assert warned == (example == "before" and not still_there.get(code)), code
            print(code)
    """)
    assert len(done.stdout.split()) == len(NEED_THE_STAND_IN) >= 10


@pytest.mark.parametrize("code", sorted(BY_CODE.keys() - {*NEED_THE_STAND_IN, *NEED_A_PACKAGE}))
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
