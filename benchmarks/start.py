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
ONE_ENV = """
import {} as gym
env = gym.make("CartPole-v1")
env.reset()
env.step(env.action_space.sample())
"""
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
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def seconds_to_choose(folder):
    runs = (subprocess.check_output([sys.executable, "-c", CHOOSE], cwd=folder) for _ in range(7))
    return min(map(float, runs))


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
    one_env = ONE_ENV.format("gym"), ONE_ENV.format("gymnasium")
    for label, ours, peer, pin in [
        ("An empty script, beside Python", "", "", ""),
        ("CartPole, beside Gymnasium", *one_env, ""),
        ("The same, in a project that pins gym", *one_env, "gym==0.21.0\nnumpy>=1.18\n"),
    ]:
        (folder / "ours.py").write_text(ours)
        (folder / "peer.py").write_text(peer)
        if pin:
            (folder / "requirements.txt").write_text(pin)
        commands = [*RUN, "ours.py"], [sys.executable, "peer.py"]
        rounds = [[cpu_seconds(command, folder) for command in commands] for _ in range(40)]
        a, b = map(min, zip(*rounds))
        yield label, f"{a:.3f}", f"{b:.3f}", f"{a / b:.2f}"


def choices(folder):
    for lines in (0, 20_000, 200_000):
        write_project(folder, lines)
        yield f"{lines:,}", f"{seconds_to_choose(folder):.3f}"


def spaces_in_a_pin_file(folder):
    (folder / "main.py").write_text("import gym\n")
    earlier = None
    for spaces in (100_000, 1_000_000, 10_000_000):
        (folder / "requirements.txt").write_text(f"gym{' ' * spaces}is needed\ngym==0.17.3\n")
        seconds = seconds_to_choose(folder)
        yield f"{spaces:,}", f"{seconds:.3f}", f"{seconds / earlier:.1f}" if earlier else ""
        earlier = seconds


if __name__ == "__main__":
    heading("gymnasium", "numpy")
    for columns, rows in [
        (["Start", "`run`, CPU s", "Peer, CPU s", "Ratio"], starts),
        (["Lines that the script imports", "Choosing the release, CPU s"], choices),
        (
            ["Spaces after a word in a pin file", "Choosing the release, CPU s", "Growth"],
            spaces_in_a_pin_file,
        ),
    ]:
        with tempfile.TemporaryDirectory() as name:
            Path(name, ".git").mkdir()
            table(columns, rows(Path(name)))
