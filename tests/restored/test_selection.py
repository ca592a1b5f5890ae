"""Which modules are rewritten, however they come to be run."""

import sys

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(np.__version__ < "2", reason="nothing is rewritten on NumPy 1")
# It prints 300 with the old rules, and 44 with today's.
SUM = "import numpy as np\nprint(np.array([200], 'u1')[0] + 100)\n"


def installed(name, *, requires="", source=""):
    metadata = f"Metadata-Version: 2.1\nName: {name}-dist\nVersion: 1\n"
    return {
        f"site-packages/{name}/__init__.py": SUM,
        f"site-packages/{name}/other.py": source,
        f"site-packages/{name}_dist-1.dist-info/RECORD": f"{name}/__init__.py,,\n",
        f"site-packages/{name}_dist-1.dist-info/METADATA": metadata
        + (requires and f"Requires-Dist: {requires}\n"),
    }


PACKAGES = {
    **installed("requiring", requires="gym[atari] (>=0.17)"),
    **installed("importing", source="import os, gym"),
    **installed("optional", requires="gym; extra == 'rl'", source="def f():\n    import gym"),
    **installed("modern", requires="gymnasium", source="import gym"),
    **installed("unrelated", requires="gym-notices"),
}
IMPORT_THEM = "import requiring, importing, optional, modern, unrelated"


def test_installed_packages_are_legacy_if_they_are_built_on_gym(run, command):
    for _ in "first", "remembered":
        done = run(IMPORT_THEM, files=PACKAGES, PYTHONPATH="site-packages")
        assert done.stdout.split() == ["300", "300", "44", "44", "44"]
    report = command("doctor", PYTHONPATH="site-packages").stdout
    assert "importing (imports gym), requiring (requires gym)" in report


def test_settings_name_packages_in_and_out(run):
    settings = '[tool.gym-compat]\nlegacy-packages = ["unrelated"]\n'
    settings += 'modern-packages = ["requiring", "mine"]'
    files = {**PACKAGES, "pyproject.toml": settings, "mine/__init__.py": "", "mine/part.py": SUM}
    done = run(f"{IMPORT_THEM}, mine.part", files=files, PYTHONPATH="site-packages")
    assert done.stdout.split() == ["44", "300", "44", "44", "300", "44"]


@pytest.mark.parametrize(
    ("value", "words"), [('["scipy"]', "a modern package"), ("1", "Give a list")]
)
def test_a_bad_setting_is_named(value, words, run):
    files = {"pyproject.toml": f"[tool.gym-compat]\nlegacy-packages = {value}"}
    assert words in run(SUM, files=files, check=False).stderr


@pytest.mark.parametrize(
    ("start", "flags", "pin", "printed"),
    [
        ("", [], "numpy>=1.19", "300"),
        ("import gym, gymnasium", [], "", "300"),
        ("import gymnasium", [], "", "44"),
        ("try: import gymnasium as gym\nexcept ImportError: import gym", [], "", "44"),
        ("", ["--without", "GYM506"], "", "44"),
        ("", [], "numpy==2.1.0", "44"),
    ],
)
def test_what_switches_it_off(start, flags, pin, printed, run):
    done = run(f"{start}\n{SUM}", *flags, files={"requirements.txt": pin})
    assert done.stdout.split() == [printed]
    assert "NumPy 2" not in done.stderr.splitlines()[0]


def test_a_main_script_cannot_tell(run, process, tmp_path):
    script = """
        "The docstring."
        import inspect, os, sys
        def f(x): return x * 2 + len(sys.argv)
        print(__doc__, __name__, __file__, __spec__, __package__, sys.argv, sys.path[0])
        print(inspect.getsource(f), "numpy" in sys.modules, flush=True)
        f(None)
    """
    ours, plain = run(script, check=False), process(sys.executable, "main.py", check=False)
    assert (ours.stdout, ours.returncode) == (plain.stdout, plain.returncode)

    def lines(text):  # Python underlines by the kind of instruction.
        return [line for line in text.splitlines() if line.strip(" ~^")]

    assert lines(ours.stderr)[1:] == lines(plain.stderr)


def test_a_syntax_error_is_pythons_own(run, process):
    ours, plain = run("x = (1 +", check=False), process(sys.executable, "main.py", check=False)
    assert ours.stderr.splitlines()[1:] == plain.stderr.splitlines()


def test_plain_python_is_unaffected_afterwards_and_an_edit_is_seen(run, process, tmp_path):
    caching = {"PYTHONDONTWRITEBYTECODE": None}
    assert run("import part", files={"part.py": SUM}, **caching).stdout == "300\n"
    assert len(list(tmp_path.glob("__pycache__/part*"))) == 1
    assert process(sys.executable, "main.py", **caching).stdout == "44\n"
    assert run("import part", **caching).stdout == "300\n"
    assert run("import part", files={"part.py": SUM + "print(1)"}, **caching).stdout == "300\n1\n"


def test_a_module_that_cannot_be_rewritten_runs_and_warns(run):
    done = run("import deep", files={"deep.py": f"x = 1\nprint(x{' + x' * 900})"})
    assert (done.stdout, "deep.py:1: DifferenceWarning: GYM912" in done.stderr) == ("901\n", True)


def test_install_reaches_the_rest_of_its_script(python):
    done = python(f"import compat\nprint(1)\ncompat.install()\n{SUM}1 / 0", check=False)
    assert done.stdout.split() == ["1", "300"]
    assert done.stderr.partition("Traceback")[2].count("File") == 1


def test_install_within_a_function_says_that_it_cannot(python):
    done = python(f"import compat\ndef main(): compat.install()\nmain()\n{SUM}")
    assert (done.stdout, "GYM912" in done.stderr) == ("44\n", True)


def test_workers_threads_and_files_loaded_by_path(run):
    script = """
        import importlib.util, multiprocessing, runpy, subprocess, sys, threading
        import numpy as np

        def work():
            print(np.array([200], "u1")[0] + 100, [np.int64(1)], flush=True)

        if __name__ == "__main__":
            for kind in multiprocessing.get_context("spawn").Process, threading.Thread:
                (worker := kind(target=work)).start(), worker.join()
            subprocess.run([sys.executable, "part.py"])
            runpy.run_path("part.py")
            spec = importlib.util.spec_from_file_location("scenario", "part.py")
            spec.loader.exec_module(importlib.util.module_from_spec(spec))
    """
    assert run(script, files={"part.py": SUM}).stdout.split() == ["300", "[1]"] * 2 + ["300"] * 3


def test_a_function_survives_cloudpickle_into_a_plain_process(run, python):
    run("import cloudpickle\ncloudpickle.dump(lambda x: x[0] + 100, open('f.pkl', 'wb'))")
    loading = "import pickle, numpy\nprint(pickle.load(open('f.pkl', 'rb'))(numpy.uint8([200])))"
    assert python(loading).stdout == "300\n"


@pytest.mark.parametrize("tool", ["-m part", "-m pdb part.py"])
def test_pythons_own_runners(tool, command, tmp_path):
    (tmp_path / "part.py").write_text(SUM)
    done = command("run", *tool.split(), input="break 2\ncontinue\nnext\nquit\n")
    assert "300" in done.stdout
    assert "pdb" not in tool or "-> print(np.array([200], 'u1')[0] + 100)" in done.stdout


def test_a_runner_that_compiles_for_itself_is_warned_of(command, tmp_path):
    (tmp_path / "part.py").write_text(f"import gym\n{SUM}")
    done = command("run", "-m", "cProfile", "-o", "out", "part.py")
    assert (done.stdout, "GYM912" in done.stderr) == ("44\n", True)


def test_pytest_explains_assertions_and_keeps_its_own_cache(command, process, tmp_path):
    test = "import numpy as np\ndef test():\n    x = np.uint8(200)\n    assert x + 100 == 44\n"
    (tmp_path / "test_it.py").write_text(test)
    caching = {"PYTHONDONTWRITEBYTECODE": None}
    assert "(200 + 100) == 44" in command("run", "-m", "pytest", check=False, **caching).stdout
    process(sys.executable, "-m", "pytest", **caching)


def test_the_report_lists_the_lines(run, command):
    run(f"{SUM}np.ones(2) * 2", "--quiet", "--report", "uses.jsonl")
    listed = command("report", "uses.jsonl", check=False).stdout
    assert ("GYM506" in listed, "main.py:2" in listed, "main.py:3" in listed) == (True, True, False)


def test_install_runs_nothing_twice_and_names_what_came_before_it(python):
    start = "from time import time\ntime = 5\ndef f(x): return x + 1\n"
    done = python(f"{start}import compat\ncompat.install()\n{SUM}print(time)")
    assert (done.stdout.split(), "Move the call up" in done.stderr) == (["300", "5"], True)
