"""Rewritten code does what the code as written does, unless NumPy's values are involved."""

import gc
import textwrap
import traceback
import warnings
import weakref

import numpy as np
import pytest

from compat.restored.arithmetic.importing import compile_rewritten

pytestmark = pytest.mark.skipif(np.__version__ < "2", reason="nothing is rewritten on NumPy 1")
# Its objects note each thing that is done to them.
NOTING = """
log = []

class Noisy:
    def __init__(self, name, number=2):
        vars(self).update(name=name, number=number)
    def __getattr__(self, name):
        log.append(f"{self.name}.{name}")
        return self.number if name == "n" else Noisy(name)
    def __setattr__(self, name, value):
        log.append(f"{self.name}.{name}={value}")
    def __getitem__(self, key):
        log.append(f"{self.name}[{key}]")
        return self.number
    def __setitem__(self, key, value):
        log.append(f"{self.name}[{key}]={value}")
    def __bool__(self):
        return log.append(f"bool {self.name}") or True
    def __repr__(self):
        return self.name

for method in "add radd iadd mul rmul neg lt gt le ge mod".split():
    def note(self, *other, method=method):
        return log.append(f"{self.name} {method} {other}") or Noisy(method)
    setattr(Noisy, f"__{method}__", note)

def f(value):
    log.append(f"f({value})")
    return value

a, b, count = Noisy("a"), Noisy("b"), 1

def bump():
    global count
    count += 10
    return 1
"""
STATEMENTS = [
    "log.append(f(1) + f(2) * f(3))",
    "log.append(f(a) * f(2) + f(b) * f(3))",
    "log.append(f(1) * a.n + a.x * f(2) + b.n * -b.y)",
    "log.append(f(1) / f(0) + f(2))",
    "log.append(count + bump() + count)",
    "log.append((x := 3) * (x := 4) + x)",
    "log.append(f(5) < f(3) < f(9))",
    "log.append(f(a) < f(b) <= f(3))",
    "x = 7; log.append(f(1) < x < f(9) * 2)",
    "f(a)[f(1)] += f(2) * f(3)",
    "f(a)[f(1):, ...] += f(b)",
    "f(a).n += f(b).n",
    "f(a)[f(1)] = f(b)[f(2)] = f(3)",
    "i = 0; a[i], i, *b[i] = f((5, 6, 7, 8))",
    "x = [1]; y = x; x += f([2]); log.append(y)",
    "x = 'a'; x += f('b') * 2; log.append(x % f(()))",
    "log.append([f(x) * a.n for x in (1, b) if x + a.n])",
    "log.append((lambda x=count * a.n: x + b.n)())",
    "log.append(f(a)[f([1])])",
    "log.append(f'{f(2) * a.n:{f(3) + 1}}')",
    "log.append(sum(f(x) for x in (1, a, 2)))",
    "log.append(sum(type('C', (), {'__iter__': lambda self: iter(f([1, 2]))})()))",
    "log.append(max((f(x) for x in (1, 3)), key=f) + min([], default=f(2)))",
    "type = list = str = max = f; x = 1; x += a.n; log.append(max(a[x] + 1))",
    "x = a.n * b.n; log.append(sorted(k for k in locals() if k[0] not in '_fN'))",
    "log.append(None + f(1))",
    "x = [1]; log.append(x * 2 + [x.pop()])",
    "x = 2; log.append(a * x + b.n + x * f(1) + b + f(a))",
    "x = a; log.append(x == 'a')",
]
SCOPES = ["{}", "def main():\n    {}\nmain()", "class Holder:\n    {}"]


def run(source, compiler=compile_rewritten):
    names = {"np": np, "__name__": "case"}
    exec(compiler(textwrap.dedent(source), "case.py"), names)
    return names


@pytest.mark.parametrize("scope", SCOPES, ids=["module", "function", "class"])
@pytest.mark.parametrize("statement", STATEMENTS)
def test_each_operand_is_evaluated_once_and_in_order(statement, scope):
    body = textwrap.indent(scope.format(statement), "    ")
    source = f"{NOTING}\ntry:\n{body}\nexcept Exception as error:\n    log.append(error)"
    ours, plain = run(source), run(source, lambda *args: compile(*args, "exec"))
    assert repr(ours["log"]) == repr(plain["log"])
    assert {name[:8] for name in ours.keys() - plain.keys()} == {"__numpy1"}


def test_annotations_patterns_and_enums_are_as_written():
    names = run("""
        from __future__ import annotations
        import enum
        class Move(enum.Enum):
            UP = 1
            DOWN = UP + 1
        def f(x: list[int] | Move) -> dict[str]: return x + 1
    """)
    assert [move.value for move in names["Move"]] == [1, 2]
    assert names["f"].__annotations__ == {"x": "list[int] | Move", "return": "dict[str]"}


def test_an_operand_dies_with_its_expression():
    names = run("def f(make, look):\n    make() * make() + 1\n    return look()")
    made = []

    def make():
        made.append(weakref.ref(array := np.ones(2)))
        return array

    gc.disable()
    try:
        assert names["f"](make, lambda: [reference() for reference in made]) == [None, None]
    finally:
        gc.enable()


@pytest.mark.parametrize(
    "line",
    [
        "np.float32(1) / 0",
        "x = np.ones(2); x /= 0",
        "np.log(np.zeros(2))",
        "np.log([0.0])",
        "np.divide(np.float32(1), 0)",
        "np.zeros(1, 'f4')[0] = 1e300",
    ],
)
def test_numpys_warnings_name_the_users_line(line):
    with warnings.catch_warnings(record=True) as found:
        warnings.simplefilter("always")
        run(f"\n{line}")
    places = [(x.filename, x.lineno) for x in found if x.category is RuntimeWarning]
    assert places == [("case.py", 2)]


@pytest.mark.parametrize(
    "line", ["np.ones(2) + np.ones(3)", "float(np.ones(2))", "np.ones(2)[[5]]"]
)
def test_a_traceback_has_only_the_users_frames(line):
    with pytest.raises((IndexError, TypeError, ValueError)) as caught:
        run(f"\n{line}")
    *_, ours, last = traceback.extract_tb(caught.value.__traceback__)
    assert (ours.filename, last.filename, last.lineno) == (__file__, "case.py", 2)


@pytest.mark.parametrize(
    ("line", "spelling"),
    [
        ("x = f * 0.1", "np.float64(f) * 0.1"),
        ("x = U[0] + 100", "np.int64(U[0]) + 100"),
        ("x = A * np.exp(0.5)", "A * np.float32(np.exp(0.5))"),
        ("x = np.clip(f, -1, 1.0)", "np.clip(np.float64(f), np.float64(-1), 1.0)"),
        ("x = f == 0.7", "np.float64(f) == 0.7"),
    ],
)
def test_the_warning_gives_a_spelling_that_needs_no_rule(line, spelling, warned, tmp_path):
    source = f"f, A, U = np.float32(0.7), np.ones(2, 'f4'), np.array([200], 'u1')\n{line}\n"
    (path := tmp_path / "case.py").write_text(source)
    code, names = compile_rewritten(source, str(path)), {"np": np}
    exec(code, names), exec(code, names)
    record = warned.only("GYM506")
    assert (record.filename, record.lineno) == (str(path), 2)
    if hasattr(code, "co_positions"):
        assert f"`{spelling}`" in str(record.message)
    np.testing.assert_array_equal(eval(spelling, names), names["x"], strict=True)


@pytest.mark.parametrize(
    "line", ["f * f", "A * 0.1", "f > 0.3", "U + 100", "np.clip(A, -1, 1)", "max(f, 0.2)"]
)
def test_there_is_no_warning_where_the_result_is_the_same(line, warned):
    run(f"f, A, U = np.float32(0.7), np.ones(2, 'f4'), np.array([200], 'u1')\n{line}")
    assert warned.codes == []


def test_a_line_that_needs_a_list_as_a_tuple_keeps_that_meaning(warned):
    place = run("def place(board, cells, tiles):\n    board[cells] = tiles")["place"]
    board = np.zeros((3, 3), int)
    place(board, [(0, 1), (2, 2)], [4, 5]), place(board, [(2,), (0,)], [6])
    assert board.tolist() == [[0, 0, 4], [0, 0, 5], [6, 0, 0]]
    assert warned.codes == ["GYM506"]


def test_a_list_that_could_be_either_index_is_read_as_numpy_1_23_did_and_warns(warned):
    assert run("cells = np.eye(3)[[(0, 1), (1, 2)]]")["cells"].shape == (2, 2, 3)
    assert warned.codes == ["GYM913"]


@pytest.mark.parametrize("line", ["sum([f, 0.1])", "max(f, 0.7)", "A.clip(np.float64(2), 3)"])
def test_the_warning_does_not_take_arguments_for_operands(line, warned, tmp_path):
    source = f"f, A = np.float32(0.7), np.ones(2, 'f4')\n{line}\n"
    (path := tmp_path / "case.py").write_text(source)
    exec(compile_rewritten(source, str(path)), {"np": np})
    assert "(...)" in str(warned.only("GYM506").message)
