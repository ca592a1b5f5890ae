"""Whatever a model's XML holds, it loads or gives a clear error."""

import os
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat import CompatError
from compat.simulators.mujoco_py import load_model_from_path, load_model_from_xml

pytestmark = pytest.mark.filterwarnings("ignore")
GLOBAL = '<compiler coordinate="global"/>'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # MuJoCo writes a log.


def chain(bodies, settings=""):
    nested = '<body pos="0 0 1"><geom size="1"/>' * bodies + "</body>" * bodies
    return f"<mujoco>{settings}<worldbody>{nested}</worldbody></mujoco>"


def test_the_limit_of_nesting():
    assert load_model_from_xml(chain(397)).nbody == 398
    for bodies in (398, 20_000):
        with pytest.raises(CompatError, match="the limit of 400 levels"):
            load_model_from_xml(chain(bodies))
    with pytest.raises(CompatError, match="DEPTH_EXCEEDED"):  # Each body gets a frame within it.
        load_model_from_xml(chain(397, GLOBAL))


def test_includes_count_as_nesting():
    for number in range(1100):
        Path(f"{number}.xml").write_text(f'<mujoco><include file="{number + 1}.xml"/></mujoco>')
    with pytest.raises(CompatError, match="the limit of 400 levels"):
        load_model_from_path("0.xml")


def test_the_limit_of_size():
    Path("big.xml").touch()
    os.truncate("big.xml", 50_000_001)
    with pytest.raises(CompatError, match=r"big\.xml is larger than the limit of 50,000,000"):
        load_model_from_xml('<mujoco><include file="big.xml"/></mujoco>')
    with pytest.raises(CompatError, match="XML is larger than the limit"):
        load_model_from_xml(" " * 50_000_001)


@pytest.mark.parametrize("opening", ["<!--", "<?"])
def test_many_comments_that_never_end(opening):
    with pytest.raises(CompatError, match="not valid XML"):
        load_model_from_xml("<mujoco/>" + opening * 200_000)


ATTRIBUTES = {
    "compiler": "coordinate angle eulerseq settotalmass meshdir convexhull inertiafromgeom",
    "option": "collision mpr_iterations apirate solver",
    "include": "file",
    "body": "name pos quat euler axisangle",
    "geom": "type size fromto pos margin gap mass mesh",
    "joint": "type range axis limited",
}
VALUES = st.sampled_from(
    [
        *("", "0", "1", "-1", "nan", "1e999", "0 0", "0 0 0", "0.13/2 0 1", "1 0 0 0", "é", "."),
        *("0 0 0 0 0 0", "0 0 0 0 0 1", "global", "predefined", "dynamic", "capsule", "mesh"),
        *("free", "slide", "true", "false", "unnamed body 1", "model.xml"),
    ]
)
CHANGES = st.sampled_from([(tag, n) for tag, names in ATTRIBUTES.items() for n in names.split()])


def loads_or_is_refused(text):
    Path("model.xml").write_text(text, encoding="utf-8")
    try:
        assert load_model_from_path("model.xml").nbody >= 1
    except CompatError as error:
        assert str(error).count(". ") >= 1  # noqa: PT017 - the cause, and then the remedy.


@given(st.booleans(), st.dictionaries(CHANGES, VALUES, min_size=1, max_size=3))
def test_any_attributes_give_a_model_or_a_clear_error(is_global, changes):
    root = Element("mujoco")
    SubElement(root, "compiler", coordinate="global" if is_global else "local")
    SubElement(root, "option")
    body = SubElement(SubElement(root, "worldbody"), "body", pos="0 0 1")
    SubElement(body, "joint")
    SubElement(body, "geom", type="capsule", size="1 1")
    for (tag, name), value in changes.items():
        element = root.find(f".//{tag}")
        (SubElement(root, tag) if element is None else element).set(name, value)
    loads_or_is_refused(tostring(root, encoding="unicode"))


@given(st.integers(0, 120), st.integers(0, 9), st.text('<>!-?/&;"= a\0é', max_size=5))
def test_any_damage_gives_a_model_or_a_clear_error(start, length, text):
    whole = chain(1, GLOBAL)
    loads_or_is_refused(whole[:start] + text + whole[start + length :])
