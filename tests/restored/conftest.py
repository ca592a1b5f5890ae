import textwrap

import pytest


@pytest.fixture
def run(command, tmp_path):
    """Run a script under the stand-in, beside other files."""

    def run(script, *flags, files=(), **settings):
        for name, text in {"main.py": script, **dict(files)}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"))
        return command("run", *flags, "main.py", **settings)

    return run
