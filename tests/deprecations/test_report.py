import signal
import sys
import textwrap
from pathlib import Path

import pytest
from legacy import NewEnv
from systems import needs_fork

import compat
from compat import core, wrappers
from compat.cli import main
from compat.deprecations import baseline, emit, report
from compat.deprecations.owners import package_of
from compat.registry import EnvRegistry
from compat.releases import gym_release

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def uses(tmp_path, monkeypatch):
    """Report this process's uses, and give a function that lists their codes and source lines."""
    path = tmp_path / "uses.jsonl"
    report.begin(path, {})
    monkeypatch.setattr(report, "destinations", [str(path)])
    monkeypatch.setattr(report, "_written", set())
    return lambda: [(use.code, source_of(use)) for use in report.read(path)]


def source_of(use):
    return Path(use.file).read_text().splitlines()[use.line - 1].strip()


def bare(id="Blackjack-v0"):
    return EnvRegistry.of(gym_release("0.19")).make(id)


class Endless(core.Env):
    def reset(self):
        return 0

    def step(self, action):
        return 0, 0.0, False, {}


ENVS = {
    "downgraded": lambda: compat.downgrade(NewEnv()),
    "limited": lambda: wrappers.TimeLimit(Endless(), 99),
    "ordered": lambda: wrappers.OrderEnforcing(Endless()),
    "bare": bare,
}


@pytest.mark.parametrize("kind", ENVS)
def test_a_report_has_each_line_that_steps(kind, uses):
    env = ENVS[kind]()
    env.reset()
    for _ in range(4):
        env.step(0)
    env.step(1)
    assert uses() == [
        ("GYM101", "env.step(0)"),
        ("GYM101", "env.step(1)"),
        ("GYM102", "env.reset()"),
    ]


@pytest.mark.parametrize("kind", ENVS)
def test_with_no_report_only_the_first_step_is_looked_at(kind, warned):
    env = ENVS[kind]()
    env.reset()
    env.step(0)
    env.step(1)
    assert warned.codes == ["GYM102", "GYM101"]


@pytest.mark.parametrize("kind", ENVS)
def test_strict_raises_at_a_line_that_steps_after_modern_code_did(kind, monkeypatch):
    env = ENVS[kind]()
    modern = compat.upgrade(env)
    modern.reset()
    monkeypatch.setattr(emit, "_policy", "strict")
    with emit.muted():
        for _ in range(3):
            modern.step(0)
    with pytest.raises(compat.GymDeprecationWarning, match="GYM101"):
        env.step(0)


def test_a_bare_env_warns_of_the_users_calls_and_not_of_its_own(warned):
    env = bare()
    modern = compat.upgrade(bare())
    modern.reset(seed=1), modern.step(0)
    assert warned.codes == []
    env.seed(1), env.reset(), env.step(0)
    bare("CliffWalking-v0").render()
    assert warned.codes == ["GYM103", "GYM102", "GYM101", "GYM104"]


def test_differences_are_not_legacy_uses(uses):
    with pytest.warns(compat.DifferenceWarning):
        compat.upgrade(Endless()).render()
    assert uses() == []


def test_a_report_that_vanishes_does_not_stop_the_run(uses, tmp_path, capsys):
    (tmp_path / "uses.jsonl").unlink()
    env = compat.downgrade(NewEnv())
    env.reset(), env.step(0)
    assert capsys.readouterr().err.count("the report is incomplete") == 1


FAMILY = """
    import multiprocessing, os, signal, subprocess, sys
    import gym
    import old_agent

    def spawned(env):
        env.reset()  # spawned

    if __name__ == "__main__":
        env = gym.make("CartPole-v1")
        old_agent.start(env)
        os.chdir("site")
        for ending in ("exit", "kill"):
            if os.fork() == 0:
                env.step(0)  # both
                if ending == "exit":
                    env.step(0)  # exited
                    os._exit(0)
                env.step(0)  # killed
                os.kill(os.getpid(), signal.SIGKILL)
            os.wait()
        child = multiprocessing.get_context("spawn").Process(target=spawned, args=[env])
        child.start()
        subprocess.run([sys.executable, "-c", "import collections; collections.Mapping"])
        child.join()
        env.seed(1)  # last
        os.kill(os.getpid(), signal.SIGKILL)
        env.render()
"""


@needs_fork
def test_every_process_counts_however_it_ends(command, tmp_path, capsys, monkeypatch):
    (tmp_path / "train.py").write_text(textwrap.dedent(FAMILY))
    (tmp_path / "site/Old_Agents-1.0.dist-info").mkdir(parents=True)
    (tmp_path / "site/Old_Agents-1.0.dist-info/RECORD").write_text("old_agent.py,sha256=x,1\n")
    (tmp_path / "site/old_agent.py").write_text("def start(env):\n    env.reset()\n")
    arguments = "run", "--quiet", "--report", "out/uses.jsonl", "train.py"
    done = command(*arguments, check=False, PYTHONPATH=str(tmp_path / "site"))
    assert done.returncode == -signal.SIGKILL
    assert "GYM" not in done.stderr

    def at(text):
        lines = textwrap.dedent(FAMILY).splitlines()
        return next(f"    train.py:{n}" for n, line in enumerate(lines, 1) if line.endswith(text))

    monkeypatch.chdir(tmp_path)
    assert main(["report", "out/uses.jsonl"]) == 0
    shown = [line[:8] if "GYM" in line else line for line in capsys.readouterr().out.splitlines()]
    assert shown == [
        "Your code: 7 uses",
        *("  GYM101", at("# both"), at("# exited"), at("# killed")),
        *("  GYM102", at("# spawned")),
        *("  GYM103", at("# last")),
        *("  GYM401", at("import gym")),
        *("  GYM502", "    <string>:1"),
        "Package old-agents: 1 use",
        *("  GYM102", "    site/old_agent.py:2"),
    ]
    assert len(Path("out/uses.jsonl").read_text().splitlines()) == 9


def test_strict_records_the_use_that_it_raises_at_in_a_new_report(command, tmp_path):
    (tmp_path / "uses").write_bytes((STORED / "report-1.jsonl").read_bytes())
    (tmp_path / "train.py").write_text("import gym\n")
    assert command("run", "--strict", "--report", "uses", "train.py", check=False).returncode == 1
    assert [(use.code, use.line) for use in report.read(tmp_path / "uses")] == [("GYM401", 1)]


def test_a_script_taken_for_the_reports_name_is_spared(command, tmp_path):
    (tmp_path / "train.py").write_text("import gym\n")
    (tmp_path / "settings.yaml").touch()
    done = command("run", "--report", "train.py", "settings.yaml", check=False)
    assert (done.returncode, (tmp_path / "train.py").read_text()) == (2, "import gym\n")
    assert "is not a report" in done.stderr


def test_whose_file_it_is(tmp_path):
    assert package_of(pytest.__file__) == "pytest"
    assert package_of(textwrap.__file__) == "Python"
    assert package_of(str(tmp_path / "site-packages/loose/env.py")) == "loose"
    assert package_of(__file__) is None


def test_the_stored_report_and_baseline_open():
    assert report.read(STORED / "report-1.jsonl") == [
        ("GYM101", "/project/train.py", 9, None, False),
        ("GYM102", "/venv/site-packages/old_agent.py", 2, "old-agents", False),
        ("GYM401", "/project/train.py", 1, None, True),
    ]
    assert baseline.read(STORED / "baseline-1.json") == {
        ("*", "<import>", "GYM401"): 1,
        ("train.py", "Agent.play", "GYM101"): 2,
    }


@pytest.mark.parametrize(
    ("read", "name", "old", "new", "message"),
    [
        (report.read, "report-1.jsonl", b'"version": 1', b'"version": 2', "Upgrade gym-compat"),
        (report.read, "report-1.jsonl", b"gym-compat", b"\xff", "is not a gym-compat report"),
        (report.read, "report-1.jsonl", b"true}", b"tr", "damaged at line 2"),
        (report.read, "report-1.jsonl", b'"line": 9', b'"line": "9"', "damaged at line 3"),
        (baseline.read, "baseline-1.json", b'"version": 1', b'"version": 2', "Upgrade gym-compat"),
        (baseline.read, "baseline-1.json", b'"uses"', b"<<<<<<<", "damaged, or is not"),
        (baseline.read, "baseline-1.json", b'"uses"', b'"other"', "no table of uses"),
        (baseline.read, "baseline-1.json", b": 2", b': "2"', "has the count '2'"),
    ],
)
def test_a_damaged_or_newer_file(read, name, old, new, message, tmp_path):
    (tmp_path / name).write_bytes((STORED / name).read_bytes().replace(old, new))
    with pytest.raises(compat.CompatError, match=message):
        read(tmp_path / name)


OWN_ENV = """\
import gym
class Own(gym.Env):
    def seed(self, seed=None): pass
    def reset(self): return 0, 1
    def step(self, action): return 0, 0, False, {}
    def render(self, mode="ansi"): return ""
class Modern(gym.Env):
    def reset(self): return 0, {}
    def step(self, action): return 0, 0, False, False, {}
    def render(self): return ""
class Optimizer:
    def step(self, loss): return 0, 0, 0, 0
Modern().reset(), Modern().step(0), Modern().render(), Optimizer().step(0)
Own().step(0)
Own().reset()
Own().seed(1)
Own().render()
"""


@pytest.mark.parametrize("start", [[], [sys.executable, "-u"]], ids=["in process", "as a child"])
def test_a_report_has_the_calls_on_the_users_own_envs(start, command, tmp_path):
    (tmp_path / "train.py").write_text(OWN_ENV)
    command("run", "--gym", "0.21", "--report", "uses", *start, "train.py")
    found = [(use.code, use.line) for use in report.read(tmp_path / "uses")]
    assert found == [("GYM101", 14), ("GYM102", 15), ("GYM103", 16), ("GYM104", 17), ("GYM401", 1)]
