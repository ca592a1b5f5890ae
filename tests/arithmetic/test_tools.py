"""Other tools work on rewritten code: coverage, IPython, numba, torch and SciPy's matrices."""

import json
import os

import pytest

SUM = "np.array([200], 'u1')[0] + 100"


def test_coverage_sees_the_same_lines_and_branches(command, tmp_path):
    (tmp_path / "main.py").write_text(
        "import numpy as np\ndef f(x):\n    x += x * 2\n    if 0 < x < 3.3:\n        return x - 1\n"
        f"    return (x +\n        x)\nf(np.ones(1)), print({SUM})\n"
    )
    found = []
    for flags, printed in (([], "300"), (["--without", "GYM506"], "44")):
        done = command("run", *flags, "-m", "coverage", "run", "--branch", "main.py")
        assert done.stdout.split() == [printed]
        command("run", "-m", "coverage", "json", "--include", "main.py")
        found.append(json.loads((tmp_path / "coverage.json").read_text())["files"])
    assert found[0] == found[1]


def test_cells_are_rewritten_once_install_has_run(python):
    done = python("""
        from IPython.core.interactiveshell import InteractiveShell
        shell, last = InteractiveShell(), "add(uint8(200), 100)"
        for cell in "import compat; compat.install()", "from numpy import add, uint8", last:
            result = shell.run_cell(cell, store_history=True)
        print("result", repr(result.result))
    """)
    assert "result 300" in done.stdout
    assert "GYM912" not in done.stderr


def test_numba_compiles_functions_however_it_is_given_them(command, tmp_path):
    (tmp_path / "kernels.py").write_text(
        "import numpy as np\ndef total(a, k):\n    out = np.zeros(2)\n    for i in range(len(a)):\n"
        "        out[0] += max(a[i] * k, 0.5)\n    return out[0]\n"
    )
    (tmp_path / "main.py").write_text(
        "import kernels, numba, numpy as np\n@numba.njit(cache=True)\ndef twice(x): return x * 2\n"
        "add = numba.vectorize(lambda x, y: x + y)\n"
        "print(twice(4), numba.njit(kernels.total)(np.ones(3), 2), add(np.ones(1), 2))"
    )
    assert command("run", "main.py").stdout == "8 6.0 [3.]\n"


def test_tensors_and_sparse_matrices_are_untouched(command, tmp_path):
    (tmp_path / "main.py").write_text("""
import numpy as np, scipy.sparse, torch

class Net(torch.nn.Module):
    def forward(self, x, k: int):
        x += 1
        return x[k] * 0.1 + float(k) + max(k, 3)

x, scale = torch.ones(2, dtype=torch.float16), np.float32(0.7)
print(torch.jit.script(Net())(x, 1), x * scale, scale * x, sum([x, x]))
print((scipy.sparse.eye(2, dtype="f4") * np.float64(0.1)).dtype)
""")
    ours, plain = (command("run", *flags, "main.py") for flags in ([], ["--without", "GYM506"]))
    assert ours.stdout == plain.stdout
    assert "GYM506" not in ours.stderr


@pytest.mark.parametrize("gym", ["0.25.2", "0.26.2"])
def test_an_env_of_real_gym_steps_under_upgrade(gym, python):
    script = """
        import compat, gym
        env = compat.upgrade(gym.make("CartPole-v1"))
        env.reset(seed=0)
        print(gym.__version__, env.step(0)[1])
    """
    assert python(script, PYTHONPATH=f"{os.environ['REAL_GYMS']}/{gym}").stdout == f"{gym} 1.0\n"
