"""Read a model's XML as MuJoCo 2.1.0 did, and respell what today's parser refuses."""

from __future__ import annotations

import os
import re
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring, tostring

import mujoco
import numpy as np

from .errors import ModelError

SIZE_LIMIT, DEPTH_LIMIT = 50_000_000, 400
# MuJoCo's parser let these stand anywhere, and let a comment hold "--". Python's does not.
_COMMENT_OR_DECLARATION = re.compile(r"<!--.*?(-->|\Z)|<\?.*?(\?>|\Z)", re.DOTALL)
# It also took a value with no quotes, as in `mass=1.0,`.
_VALUE = re.compile(r"""=\s*(?:"[^"]*"|'[^']*'|([^\s"'<>/,]+),?)""")
_NUMBERS = re.compile(r"(?:\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)*")
_VECTORS = ("pos", "quat", "euler", "axisangle", "axis", "fromto", "size", "range", "rgba")
_ORIENTATIONS = ("euler", "axisangle", "xyaxes", "zaxis")
# An element's attribute and its name today, or None if it has gone and had no effect on physics.
_RENAMED = {
    ("option", "apirate"): None,
    ("option", "mpr_iterations"): "ccd_iterations",
    ("option", "mpr_tolerance"): "ccd_tolerance",
    ("compiler", "convexhull"): None,
    ("compiler", "exactmeshinertia"): None,
    ("size", "nconmax"): None,
    ("size", "njmax"): None,
    ("size", "nstack"): None,
    ("statistic", "meaninertia"): None,
}


def parse(text: str, folder: Path) -> Element:
    """Give a model's elements, with those of the files that it includes from ``folder``."""
    _check_size(text, "The model's XML")
    root = _elements_of(text)
    _include_files(root, folder, set(), depth=1)
    if root.tag == "mujoco":  # And not a URDF file.
        folders = {
            name: str(folder / (setting(root, "compiler", name) or ""))
            for name in ("meshdir", "texturedir")
        }
        SubElement(root, "compiler", folders)
    return root


def read(path: Path) -> str:
    """Give the text of a model's file."""
    try:
        with open(path, "rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise ModelError(f"{path} cannot be read ({error.strerror}). Check the path.") from None
    _check_size(data, str(path))
    return data.decode("utf-8-sig", errors="replace")


def _check_size(content: str | bytes, name: str) -> None:
    if len(content) > SIZE_LIMIT:
        raise ModelError(
            f"{name} is larger than the limit of {SIZE_LIMIT:,} bytes. Move its meshes to files "
            "of their own, or split it with <include>."
        )


def setting(root: Element, section: str, name: str) -> str | None:
    """Give an attribute of a section. Where the section is repeated, the last value counts."""
    values = [element.get(name) for element in root.findall(section) if name in element.attrib]
    return values[-1] if values else None


def in_todays_dialect(root: Element) -> str:
    """Change the elements in place, and give them as text."""
    for element in root.iter():
        _respell_attributes(element)
    for default in root.findall("default"):
        default.attrib.pop("class", None)  # The top class must now be called "main".
    taken = {texture.get("name") for texture in root.iter("texture")}
    for number, texture in enumerate(root.iter("texture")):
        # A texture with no name is called after its file, and that could repeat another's name.
        if "name" not in texture.attrib and Path(texture.get("file", "")).stem in taken:
            texture.set("name", f"texture {number}")
    if _take_setting(root, "compiler", "coordinate") == "global":
        _make_coordinates_local(root)
    collision = _take_setting(root, "option", "collision")
    if collision == "predefined":
        for geom in (geom for world in root.findall("worldbody") for geom in world.iter("geom")):
            geom.attrib.update(contype="0", conaffinity="0")
    elif collision == "dynamic":
        for contact in root.findall("contact"):
            contact[:] = [child for child in contact if child.tag != "pair"]
    return tostring(root, encoding="unicode")


def _elements_of(text: str) -> Element:
    try:
        text = _COMMENT_OR_DECLARATION.sub(_blank, text)
        return fromstring(_VALUE.sub(lambda m: f'="{m[1]}"' if m[1] else m[0], text))
    except (ParseError, UnicodeError) as error:
        raise ModelError(f"The model is not valid XML ({error}). Correct that line.") from None


def _blank(found: re.Match[str]) -> str:
    """Keep the numbers of the lines. One that is never closed is left for the parser to name."""
    return "\n" * found[0].count("\n") if found[1] or found[2] else found[0]


def _include_files(parent: Element, folder: Path, seen: set[Path], depth: int) -> None:
    if depth > DEPTH_LIMIT:
        raise ModelError(
            f"The model is nested more deeply than the limit of {DEPTH_LIMIT} levels, with its "
            "includes. Shorten its longest chain of bodies or of includes."
        )
    children: list[Element] = []
    for child in parent:
        if child.tag != "include":
            _include_files(child, folder, seen, depth + 1)
            children.append(child)
            continue
        path = Path(os.path.realpath(folder / child.get("file", "")))
        if path in seen:
            raise ModelError(f"The model includes {path} twice. Remove one of the includes.")
        seen.add(path)
        included = _elements_of(read(path))
        _include_files(included, folder, seen, depth + 1)
        children.extend(included)
    parent[:] = children


def _take_setting(root: Element, section: str, name: str) -> str | None:
    value = setting(root, section, name)
    for element in root.findall(section):
        element.attrib.pop(name, None)
    return value


def _respell_attributes(element: Element) -> None:
    attributes = element.attrib
    for name, value in list(attributes.items()):
        if (element.tag, name) in _RENAMED:
            del attributes[name]
            if new_name := _RENAMED[element.tag, name]:
                attributes[new_name] = value
        elif name in _VECTORS:
            attributes[name] = _as_far_as_read(value)
    if any(name in attributes for name in _ORIENTATIONS):
        attributes.pop("quat", None)  # It was overruled, and is now an error.


def _as_far_as_read(vector: str) -> str:
    """Reading stopped at a stray character, so that "0.13/2 0 0.1" meant "0.13 0 0"."""
    match = _NUMBERS.match(vector)
    numbers = match[0].split() if match else []
    if not numbers or numbers == vector.split():
        return vector
    return " ".join(numbers + ["0"] * (len(vector.split()) - len(numbers)))


def _make_coordinates_local(root: Element) -> None:
    """Put each body's contents in a frame that undoes the body's own pose."""
    bodies = [body for world in root.findall("worldbody") for body in world.iter("body")]
    if unplaced := [body for body in bodies if "pos" not in body.attrib]:
        raise ModelError(
            f'The model has coordinate="global", and its body {unplaced[0].get("name", "")!r} has '
            "no pos, which is not supported. Give the body a pos, such as that of its geom."
        )
    poses = _poses_of(bodies, root)
    for body, position, rotation in zip(bodies, poses.body_pos[1:], poses.body_quat[1:]):
        inverse_position, inverse_rotation = np.zeros(3), np.zeros(4)
        mujoco.mju_negPose(inverse_position, inverse_rotation, position, rotation)
        frame = Element("frame", pos=_as_text(inverse_position), quat=_as_text(inverse_rotation))
        frame[:] = [child for child in body if child.tag != "freejoint"]
        body[:] = [*body.findall("freejoint"), frame]


def _poses_of(bodies: list[Element], root: Element) -> mujoco.MjModel:
    """Let MuJoCo work out the bodies' quaternions, in a model where they stand side by side."""
    flat = Element("mujoco")
    for name in ("angle", "eulerseq"):
        if value := setting(root, "compiler", name):
            SubElement(flat, "compiler", {name: value})
    world = SubElement(flat, "worldbody")
    for body in bodies:
        pose = {n: body.attrib[n] for n in ("pos", "quat", *_ORIENTATIONS) if n in body.attrib}
        SubElement(world, "body", pose)
    return mujoco.MjModel.from_xml_string(tostring(flat, encoding="unicode"))


def _as_text(vector: np.ndarray) -> str:
    return " ".join(map(repr, vector.tolist()))
