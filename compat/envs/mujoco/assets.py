"""The robots' models. They are Gymnasium's, changed back where it or gym has edited them."""

from __future__ import annotations

from pathlib import Path
from xml.etree.ElementTree import Element

import gymnasium

from ...releases import Release

FOLDER = Path(gymnasium.__file__).parent / "envs" / "mujoco" / "assets"
_SWIMMER_JOINTS = {"free_body_rot": "rot", "motor1_rot": "rot2", "motor2_rot": "rot3"}


def undo_later_edits(root: Element, file_name: str, release: Release) -> None:
    """Make one of the models in ``FOLDER`` what it was in ``release``."""
    if file_name == "inverted_pendulum.xml" and not release.inverted_pendulum_limits_control:
        for motor in root.findall("actuator/motor"):
            motor.set("ctrllimited", "false")
    elif file_name == "humanoid.xml" and not release.humanoid_hips_are_symmetric:
        for joint in root.findall(".//joint[@name='left_hip_y']"):
            joint.set("range", "-120 20")
    elif file_name == "swimmer.xml" and not release.swimmer_joints_are_renamed:
        for element in root.iter():
            for key, name in element.items():
                element.set(key, _SWIMMER_JOINTS.get(name, name))
