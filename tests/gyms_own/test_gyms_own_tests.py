"""The tests that ship inside the row's real gym, run from a temporary folder on it and on us."""

import re
import shutil
import sys
import xml.etree.ElementTree as ET
from importlib.metadata import distribution
from pathlib import Path

REAL = distribution("gym")
# Why a test that passes on the real release does not pass here.
REASONS = {
    r"All the filter_keys must be": "matches the wording of gym's error message",
}
CONFTEST = """
import os

def pytest_make_parametrize_id(config, val, argname):
    return getattr(val, "id", None)  # Not its place in a registry, which differs.

def pytest_collection_modifyitems(items):
    if os.path.exists("wanted.txt"):
        wanted = set(open("wanted.txt").read().splitlines())
        items[:] = [item for item in items if item.name in wanted]
"""


def copy_tests(target):
    source = Path(REAL.locate_file("gym"))
    for path in source.rglob("*.*"):
        inside = path.relative_to(source)
        if path.suffix == ".pyc" or not ("tests" in inside.parts or path.name.startswith("test_")):
            continue
        (target / inside).parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".py":  # Their helpers are imported from the copy too.
            text = re.sub(r"\bgym((\.\w+)*\.(tests|test_\w+))\b", r"own\1", path.read_text())
            (target / inside).write_text(text)
        else:
            shutil.copy(path, target / inside)
    for folder in [target, *(path for path in target.rglob("*") if path.is_dir())]:
        (folder / "__init__.py").touch()


def passed_in(report):
    cases = ET.parse(report).iter("testcase")
    return {(case.get("classname"), case.get("name")) for case in cases if not len(case)}


def test_at_least_95_percent_pass_on_the_stand_in(process, command, tmp_path):
    copy_tests(tmp_path / "own")
    (tmp_path / "conftest.py").write_text(CONFTEST)
    pytest = ["-m", "pytest", "own", "--continue-on-collection-errors", "--tb=short"]
    process(sys.executable, *pytest, "--junitxml=real.xml", check=False)
    wanted = passed_in(tmp_path / "real.xml")
    (tmp_path / "wanted.txt").write_text("\n".join(name for _, name in wanted))
    flags = ["--quiet", "--gym", REAL.version]
    ours = command("run", *flags, *pytest, "--junitxml=ours.xml", check=False)
    (tmp_path / "ours.log").write_text(ours.stdout)

    failed = sorted(map("::".join, wanted - passed_in(tmp_path / "ours.xml")))
    reasons = {
        t: next((why for p, why in REASONS.items() if re.search(p, t)), None) for t in failed
    }
    print(f"gym {REAL.version}: {len(wanted) - len(failed)} of {len(wanted)} pass")
    print(*(f"{test}: {why}" for test, why in reasons.items()), sep="\n")
    assert [test for test, why in reasons.items() if why is None] == []
    assert len(wanted) > 150
