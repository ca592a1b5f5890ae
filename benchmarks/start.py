"""What ``gym-compat run`` adds to a start, and what the choice of a release costs within that."""

import importlib.util
import itertools
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from report import heading, table

RUN = [Path(sys.executable).with_name("gym-compat"), "run", "--quiet"]
ONE_ENV = "import {} as gym\ngym.make('CartPole-v1').reset()"
CHOOSE = """
import sys, time
from pathlib import Path
from compat.config.choice import choose
from compat.config.project import Project
start = time.process_time()
choose(Project(scripts=[Path("main.py")]))
print(time.process_time() - start)
"""


def cpu_seconds(command, folder):
    def once():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(9))


def write_project(folder, lines):
    """Gymnasium's source under gym's name: real code, full of steps and resets."""
    (source,) = importlib.util.find_spec("gymnasium").submodule_search_locations
    script, written = "import gym\n", 0
    for number, path in enumerate(itertools.cycle(sorted(Path(source).rglob("*.py")))):
        if written >= lines:
            break
        text = path.read_text(encoding="utf-8").replace("gymnasium", "gym")
        (folder / f"module{number}.py").write_text(text, encoding="utf-8")
        script, written = f"{script}import module{number}\n", written + text.count("\n")
    (folder / "main.py").write_text(script)


def starts(folder):
    for label, ours, peer in [
        ("An empty script, beside Python", "", ""),
        ("One env, beside Gymnasium", ONE_ENV.format("gym"), ONE_ENV.format("gymnasium")),
    ]:
        (folder / "ours.py").write_text(ours)
        (folder / "peer.py").write_text(peer)
        a, b = (
            cpu_seconds([*RUN, "ours.py"], folder),
            cpu_seconds([sys.executable, "peer.py"], folder),
        )
        yield label, f"{a:.3f}", f"{b:.3f}", f"{a / b:.2f}"


def choices(folder):
    for lines in (0, 20_000, 200_000):
        write_project(folder, lines)
        runs = (
            subprocess.check_output([sys.executable, "-c", CHOOSE], cwd=folder) for _ in range(7)
        )
        yield f"{lines:,}", f"{min(map(float, runs)):.3f}"


if __name__ == "__main__":
    heading("gymnasium")
    with tempfile.TemporaryDirectory() as name:
        Path(name, ".git").mkdir()
        table(["Start", "`run`, CPU s", "Peer, CPU s", "Ratio"], starts(Path(name)))
        table(["Lines that the script imports", "Choosing the release, CPU s"], choices(Path(name)))
