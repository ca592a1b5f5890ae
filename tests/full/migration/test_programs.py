"""``migrate`` never changes what a program prints. The programs were written blind to the rules."""

import re
import sys
from pathlib import Path

import pytest
from bundles import write_bundle

_, *PARTS = re.split(
    r"(?m)^=== (\w+): (.+)\n", Path(__file__).with_name("programs.txt").read_text()
)
PROGRAMS = {name: rest for name, *rest in zip(PARTS[::3], PARTS[1::3], PARTS[2::3])}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_prints_the_same(name, tmp_path, command, process):
    releases, bundle = PROGRAMS[name]
    sources = {tmp_path / name: text for name, text in write_bundle(bundle, tmp_path).items()}
    flags = [word for pair in zip(["--gym", "--pettingzoo"], releases.split()) for word in pair]
    before = command("run", *flags, "main.py").stdout
    for made in {path for path in tmp_path.rglob("*") if path.is_file()} - sources.keys():
        made.unlink()  # Or a Monitor would resume from it.

    done = command("migrate", *flags, "--run", "python main.py", ".", check=False)
    assert done.returncode in (0, 1), done.stderr
    if all(path.read_text() == text for path, text in sources.items()):
        print("It was left as it is.")
    elif done.returncode == 0 and "still needs `gym-compat run`" not in done.stdout:
        assert process(sys.executable, "main.py").stdout == before
        print("It moved fully.")
    else:
        assert command("run", *flags, "main.py").stdout == before
