import json
import os
import runpy
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from compat.restored.arithmetic.importing import compile_rewritten

EVALUATOR = Path(__file__).with_name("evaluator.py")


@pytest.fixture(scope="session")
def both():
    """Give a program's outcome when rewritten, and on the NumPy 1.23.5 of $NUMPY_1_PYTHON."""
    outcome = runpy.run_path(str(EVALUATOR))["outcome"]
    # The processor's features have other names there.
    variables = {**os.environ, "NPY_DISABLE_CPU_FEATURES": "AVX512F AVX512CD AVX512_SKX"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": variables}
    command = [os.environ["NUMPY_1_PYTHON"], "-W", "ignore", EVALUATOR]
    with ExitStack() as stack:

        def start():
            process = stack.enter_context(subprocess.Popen(command, **pipes))
            assert process.stdout.readline() == "1.23.5\n"
            return process

        old = start()

        def outcomes(source):
            nonlocal old
            print(json.dumps(source), file=old.stdin, flush=True)
            ours = outcome(source, lambda source: compile_rewritten(source, "<case>"))
            if answer := old.stdout.readline():
                return ours, json.loads(answer)
            print("NumPy 1.23.5 crashed on", repr(source))
            old = start()
            return ours, "Crash"

        yield outcomes
