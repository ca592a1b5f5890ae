"""Reports and baselines that are cut short, too large, or hold anything at all."""

import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import compat
from compat.cli import main
from compat.deprecations import baseline, report
from compat.deprecations.summary import summarize

STORED = Path(__file__).parents[1] / "stored"
REPORT, BASELINE = ((STORED / name).read_bytes() for name in ("report-1.jsonl", "baseline-1.json"))
HEADER = REPORT.splitlines(keepends=True)[0]
KINDS = pytest.mark.parametrize(("read", "start"), [(report.read, HEADER), (baseline.read, b"")])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "uses"


def test_a_report_that_was_cut_short_gives_its_complete_lines_and_a_warning(path, capsys):
    for end in range(len(HEADER), len(REPORT) + 1):
        path.write_bytes(REPORT[:end])
        is_whole = REPORT[:end].rstrip().endswith(b"}")
        assert len(report.read(path)) == REPORT[:end].count(b"}") - 1
        assert ("was cut short" in capsys.readouterr().err) != is_whole
    path.write_bytes(REPORT[:-9])
    assert main(["report", str(path)]) == 0
    out, err = capsys.readouterr()
    assert ("Your code: 2 uses" in out, "cut short in line 4" in err) == (True, True)


@KINDS
def test_the_limit_of_size(read, start, path):
    path.write_bytes(start)
    os.truncate(path, 20_000_001)
    with pytest.raises(compat.CompatError, match="larger than the limit of 20,000,000 bytes"):
        read(path)


@KINDS
@pytest.mark.parametrize("depth", [101, 100_000])
def test_the_limit_of_nesting(read, start, depth, path):
    path.write_bytes(start + b"[" * depth + b"]" * depth)
    with pytest.raises(compat.CompatError, match="the limit of 100 levels"):
        read(path)


def test_a_report_cannot_write_to_the_terminal_as_it_likes(path, capsys):
    name = "a\n::error::\x1b[2J\udcff"
    path.write_bytes(HEADER + json.dumps(report.Use(name, name, 1, name, False)._asdict()).encode())
    assert main(["report", str(path)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [r"a\n::error::\x1b[2J\udcff" in line for line in lines] == [True] * 3


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@st.composite
def changed(draw, content):
    """Replace one value, or else any few bytes."""
    if draw(st.booleans()):
        old = draw(st.sampled_from(list(re.finditer(rb'(?<=: )("[^"]*"|\w+|{[^{}]*})', content))))
        return content[: old.start()] + json.dumps(draw(VALUES)).encode() + content[old.end() :]
    start = draw(st.integers(0, len(content)))
    return (
        content[:start] + draw(st.binary(max_size=4)) + content[start + draw(st.integers(0, 9)) :]
    )


@given(of_report=changed(REPORT), of_baseline=changed(BASELINE))
def test_any_damage_gives_uses_or_a_clear_error(of_report, of_baseline, path):
    for content, lines_of in [
        (of_report, lambda: list(summarize(report.read(path), Path.cwd()))),
        (of_baseline, lambda: [f"{count:d}" for count in baseline.read(path).values()]),
    ]:
        path.write_bytes(content)
        try:
            lines = lines_of()
        except compat.CompatError as error:
            lines = [str(error)]
            assert lines[0].startswith(str(path))
        assert all(map(str.isprintable, lines))
