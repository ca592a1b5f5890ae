"""Follow docs/migrating.md: write its files, run its commands, and compare what they print."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "migrating.md").read_text()
BLOCK = re.compile(r"(?:<!-- (file|edit): (\S+) -->\n)?```\w+\n(.*?)```", re.S)


def test_the_guide(tmp_path, cache_folder, monkeypatch):
    (tmp_path / "project" / ".git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache_folder))

    def run(program, *arguments):
        if program == "cp":
            shutil.copytree(*arguments[1:])
            return ""
        start = ["-m", "gymcompat"] * (program != "python")
        done = subprocess.run([sys.executable, *start, *arguments], capture_output=True, text=True)
        assert done.returncode < 2, done.stderr
        return done.stdout

    commands = 0
    for kind, name, text in BLOCK.findall(GUIDE):
        if kind == "file":
            Path(name).write_text(text)
        elif kind == "edit":
            for old, new in re.findall(r"-(.*)\n\+(.*)\n", text):
                assert old in Path(name).read_text()
                Path(name).write_text(Path(name).read_text().replace(old, new))
        for line, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", text):
            printed = run(*shlex.split(line))
            pattern = ".*".join(map(re.escape, re.split(r"(?m)\.\.\.\n", shown)))
            assert re.fullmatch(pattern, printed, re.S), f"{line} printed:\n{printed}"
            commands += 1
    assert commands == GUIDE.count("\n$ ")
    assert not any("compat" in Path(name).read_text() for name in os.listdir() if ".py" in name)


def test_the_readme_shows_the_guides_proof():
    (shown,) = re.findall(r"\$ gym-compat migrate [^`]*", (ROOT / "README.md").read_text())
    assert shown in GUIDE
