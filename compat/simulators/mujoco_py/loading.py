"""Load a model from XML or from MuJoCo's binary format."""

from __future__ import annotations

import os
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

import mujoco

from ...deprecations import catalogue, warn
from . import mjcf
from .compiling import compile_model
from .differences import differences_of
from .errors import ModelError
from .model import PyMjModel


def load_model_from_path(path: str | os.PathLike[str]) -> PyMjModel:
    """Load an XML file, or an MJB file that the installed mujoco wrote."""
    path = Path(path).absolute()
    if path.suffix == ".mjb":
        return load_model_from_mjb(path.read_bytes())
    return _load_and_warn(mjcf.parse(mjcf.read(path), path.parent))


def load_model_from_xml(xml_str: str) -> PyMjModel:
    """Load XML text. The files that it names are looked for in the current folder."""
    return _load_and_warn(mjcf.parse(xml_str, Path.cwd()))


def load_model_from_mjb(mjb_bytes: bytes) -> PyMjModel:
    """Load what ``get_mjb`` gave."""
    try:
        return PyMjModel._from_mjb(mjb_bytes)
    except (ValueError, mujoco.FatalError, mujoco.UnexpectedError) as error:
        raise ModelError(
            f"mujoco {mujoco.__version__} reads only the MJB files that it wrote itself ({error}). "
            "Load the model's XML instead."
        ) from None


def model_from(root: Element, *, old_masses: bool = True) -> PyMjModel:
    """Compile parsed XML, and leave it to the caller to warn of the model's differences."""
    xml = tostring(root, encoding="unicode")
    model = PyMjModel._from_mjb(compile_model(root, old_masses=old_masses).__getstate__())
    model._xml = xml
    return model


def _load_and_warn(root: Element) -> PyMjModel:
    model = model_from(root)
    if differences := differences_of(model):
        warn(catalogue.SIMULATION_DIFFERS, " ".join(differences))
    return model
