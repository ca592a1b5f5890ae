import re
import textwrap

import pytest


@pytest.fixture
def write(tmp_path):
    """Write main.py, and the files that lines such as `# file: a/b.py` start."""

    def write_files(bundle, folder=tmp_path):
        first, *rest = re.split(r"(?m)^# file: (.+)\n", textwrap.dedent(bundle).lstrip("\n"))
        for name, text in [*[("main.py", first)] * bool(first), *zip(rest[::2], rest[1::2])]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)

    return write_files


@pytest.fixture
def migrate(command):
    def run(*flags, gym="0.23", program="python main.py"):
        return command("migrate", "--gym", gym, "--run", program, *flags, ".", check=False)

    return run


@pytest.fixture
def verify(write, command, tmp_path, tmp_path_factory):
    """Verify a migration from one bundle of files to another."""

    def run(old, new, *flags, gym="0.23", program="python main.py"):
        before = tmp_path_factory.mktemp("before")
        write(old, before)
        write(new)
        words = "verify", "--gym", gym, "--before", before, "--run", program
        return command(*words, *flags, check=False)

    return run
