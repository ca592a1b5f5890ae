"""Random expressions give NumPy 1.23.5's values, dtypes and exceptions."""

import itertools
import os
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

EXAMPLES = 100_000 if os.environ.get("GYM_COMPAT_FULL") else 3000
DTYPES = [np.dtype(code) for code in "?bBhHiIlLefdgFD"]
EDGES = [2**bits + step for bits in (7, 8, 11, 15, 16, 24, 31, 32, 53, 63) for step in (-1, 0, 1)]
INTEGERS = [0, 1, 2, 3, 5, 100, 200, 300, *EDGES, 2**64 - 1]
INTEGERS += [-number for number in INTEGERS if 0 < number <= 2**63]
FLOATS = [0.0, 0.1, 0.5, 0.7, 1.0, 2.0, 3.3, 300.0, 64999.0, 65000.0, 7e4, 3.39e38, 1e39, 1e-50]
FLOATS += [-number for number in FLOATS]
ARITHMETIC = ["+", "-", "*", "/", "//", "%", "**", "&", "|", "^", "<<", ">>"]
COMPARISONS = ["<", "<=", "==", "!=", ">=", ">"]
GROWING = "**", "<<", "power", "left_shift"  # Python's integers would fill the memory.
UFUNCS = """
    add subtract multiply divide floor_divide mod fmod power maximum minimum fmax fmin copysign
    less equal greater_equal bitwise_and left_shift heaviside nextafter gcd logical_and
"""
FORMS = [
    *(f"({{}} {operator} {{}})" for operator in ARITHMETIC + COMPARISONS),
    *(f"np.{name}({{}}, {{}})" for name in UFUNCS.split()),
    "({} < {} <= {})",
    "({} == {} != {})",
    "(-{})",
    "sum([{}, {}, {}])",
    "sum(x for x in ({}, {}))",
    "sum([{}], {})",
    "min({}, {})",
    "max([{}, {}, {}])",
    "max(iter([{}, {}]))",
    "round({})",
    "round({}, 1)",
    "float({})",
    "int({})",
    "math.copysign(1, {})",
    "divmod({}, {})[1]",
    "np.divmod({}, {})[0]",
    "np.floor({})",
    "np.clip({}, {}, {})",
    "np.clip({}, None, {})",
    "np.asarray({}).clip({}, {})",
    "np.asarray({}).clip(max={})",
    "np.where({}, {}, {})",
    "np.zeros(1, np.result_type({}, {}))",
]


def numbers_of(dtype, largest):
    if dtype.kind in "iu":
        low, high = np.iinfo(dtype).min, min(np.iinfo(dtype).max, largest)
        return st.sampled_from([repr(number) for number in INTEGERS if low <= number <= high])
    if dtype.kind == "b":
        return st.sampled_from(["False", "True"])
    reals = st.sampled_from([*map(repr, FLOATS), "math.inf", "math.nan"])
    return reals if dtype.kind == "f" else reals | st.sampled_from(["0.1j", "(1e39+2j)"])


@st.composite
def operands(draw, largest):
    dtype = draw(st.sampled_from(DTYPES))
    form = draw(st.sampled_from(["{0}", "np.{1}({0})", "np.array({0}, np.{1})", *"12"]))
    if form in "12":
        items = [draw(numbers_of(dtype, largest)) for _ in range(int(form))]
        return f"np.array([{', '.join(items)}], '{dtype}')"
    return form.format(
        draw(numbers_of(dtype, largest)), dtype.type.__name__.replace("bool", "bool_")
    )


@st.composite
def programs(draw):
    values = []

    def expression(depth, largest=2**64):
        if depth == 0 or (values and draw(st.booleans())):
            values.append(draw(operands(largest)))
            return draw(st.sampled_from([f"v{len(values) - 1}", f"(lambda: v{len(values) - 1})()"]))
        form = draw(st.sampled_from(FORMS))
        if any(word in form for word in GROWING):
            return form.format(expression(depth - 1), expression(0, 300))
        return form.format(*(expression(depth - 1) for _ in range(form.count("{}"))))

    ending = draw(st.sampled_from(["plain", "plain", "in place", "element"]))
    if ending == "plain":
        lines = [f"result = {expression(draw(st.integers(1, 2)))}"]
    elif ending == "in place":
        operator = draw(st.sampled_from(ARITHMETIC))
        change = expression(0, 300) if operator in GROWING else expression(1)
        lines = [f"result = {expression(0)}", f"result {operator}= {change}"]
    else:
        start, operator = draw(st.sampled_from(DTYPES)), draw(st.sampled_from(["", "+", "*"]))
        lines = [f"result = np.ones(2, '{start}')", f"result[1] {operator}= {expression(0)}"]
    lines = [*(f"v{number} = {value}" for number, value in enumerate(values)), *lines]
    if draw(st.booleans()):
        return "\n".join(lines)
    return "\n    ".join(["def f():", *lines, "return result"]) + "\nresult = f()"


def is_documented(program, ours, old):
    """Say whether a difference is one of those that docs/arithmetic.md lists."""
    is_complex = "complex" in program or "j" in program
    has_huge_integer = re.search(
        r"= -?\d{19,}$|int\(v|int\(\(|round|\*\*|<<", program, re.MULTILINE
    )
    if isinstance(old, str):  # It failed, and may now work or fail otherwise.
        has_two_faults = (
            {ours, old} == {"TypeError", "ValueError"} if isinstance(ours, str) else False
        )
        is_in_place = re.search(r"result \S+=", program)
        is_unusual = is_complex or "longdouble" in program or "float128" in program
        return bool(
            "result[1]" in program
            or (has_two_faults and is_in_place)
            or (has_huge_integer and (is_unusual or old == "ZeroDivisionError"))
            or (has_huge_integer and re.search("divmod|gcd", program) and old == "TypeError")
        )
    if "result[1]" in program:
        return is_complex or bool(re.search(r"e\+3\d|\d{19}|longdouble|float128", program))
    if is_complex and any(word in program for word in ("round", "**", "power")):
        return True
    if ours[:3] == old[:3] and old[1].startswith("complex") and re.search(r"\*|multiply", program):
        parts = np.array([ours[3], old[3]], np.longdouble)
        if np.abs(parts[0] - parts[1]).max() <= 2 * np.finfo(old[1]).eps * np.abs(parts).max():
            return True
    if has_huge_integer and "np." in program and (ours == "OverflowError" or old[0] != ours[0]):
        return old[0] in ("float", "int", "bool", "complex") or ours == "OverflowError"
    if "clip" in program and ("nan" in str(ours) or "math.nan" in program):
        return True
    has_ties = any(word in program for word in ("clip", "min", "max"))
    return has_ties and str(ours).replace("-0.e", "0.e") == str(old).replace("-0.e", "0.e")


@settings(max_examples=EXAMPLES)
@given(program=programs())
def test_an_expression_gives_what_numpy_1_gave(both, program):
    ours, old = both(program)
    assert ours == old or is_documented(program, ours, old)


@pytest.mark.parametrize("statement", ["result **= exponent", "result = result ** exponent"])
def test_the_shortcuts_of_a_power_give_what_numpy_1_gave(both, statement):
    exponents = ["-1.0", "0", "0.5", "1.0", "True", "2", "2.0", "np.float32(2)", "np.array(2.0)"]
    for dtype, items, exponent in itertools.product(DTYPES, ["3", "[3, 100]"], exponents):
        program = f"result = np.array({items}, '{dtype}')\nexponent = {exponent}\n{statement}"
        ours, old = both(program)
        assert ours == old, program


@pytest.mark.parametrize(
    "expression",
    [
        "max([np.array(0.1), np.array([0.1], np.float32)])",
        "np.logical_and(1e-50, np.ones(2, np.float32))",
        "np.logical_or(np.zeros(2, np.float32), 1e-50)",
    ],
)
def test_a_scalar_is_rounded_to_the_type_of_the_array_beside_it(both, expression):
    ours, old = both(f"result = {expression}")
    assert ours == old
