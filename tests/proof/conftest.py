import pytest
from bundles import write_bundle


@pytest.fixture
def write(tmp_path):
    return lambda bundle, folder=tmp_path: write_bundle(bundle, folder)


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
