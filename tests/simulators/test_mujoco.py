"""What our mujoco_py refuses and warns of, and what subclasses of the robots can change."""

import copy
import pickle
import shutil
import sys

import numpy as np
import pytest
from simulator_calls import ARM

from compat import CompatError
from compat.config import using_gym
from compat.envs.mujoco import v2
from compat.simulators import mujoco_py
from compat.simulators.mujoco_py.engine_changes import engine_changes

FALLING = """
<mujoco><worldbody><geom type="{}" size="1 1 1" margin="{}"/>
<body pos="0 0 3"><freejoint/><geom type="{}" size="1 1 1"/></body></worldbody></mujoco>
"""
INSTALLED = "import compat\ncompat.install('0.21')\n"


def test_a_model_that_is_exact_gets_no_warning(differences):
    mujoco_py.load_model_from_xml(FALLING.format("plane", 0, "capsule"))
    assert differences() == []


def test_a_ball_that_just_touches_the_floor_gets_no_warning(differences):
    xml = FALLING.format("plane", 0, "sphere").replace("0 0 3", "0 0 1")
    mujoco_py.load_model_from_xml(xml.replace("<freejoint/>", '<joint type="slide" axis="1 0 0"/>'))
    assert differences() == []


def test_one_warning_names_all_that_differs(differences):
    mujoco_py.load_model_from_xml(FALLING.format("box", 0.1, "box"))
    (text,) = differences()
    assert "box-box" in text
    assert ("unequal margins" in text) == engine_changes().margins_are_summed


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda sim: sim.data.qM_old, r"PyMjData\.qM_old"),
        (lambda sim: sim.save, r"MjSim\.save"),
        (lambda sim: mujoco_py.GlfwContext().window, r"GlfwContext\.window"),
        (lambda sim: mujoco_py.MjSim(sim.model, udd_callback=dict), r"MjSim\.udd_callback"),
        (lambda sim: sim.data.get_body_xpos("arm"), "no body named 'arm'. Choose from"),
        (lambda sim: sim.data.set_joint_qpos("root", [1]), "given 1 numbers. Give it 7"),
        (lambda sim: sim.render(), "Give a width and a height"),
        (lambda sim: mujoco_py.load_model_from_xml("<mujoco>"), "not valid XML"),
        (lambda sim: mujoco_py.load_model_from_xml("<mujoco><leg/></mujoco>"), "leg"),
        (lambda sim: mujoco_py.load_model_from_path("nowhere.xml"), "cannot be read"),
        (lambda sim: mujoco_py.load_model_from_mjb(b"old"), "Load the model's XML"),
    ],
)
def test_a_refusal_names_its_cause(use, words, warned, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # MuJoCo writes a log.
    with pytest.raises(CompatError, match=words):
        use(mujoco_py.MjSim(mujoco_py.load_model_from_xml(ARM)))


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("from mujoco_py import modder", "does not provide mujoco_py.modder"),
        ("from mujoco_py.mjlib import mjlib", "does not provide mujoco_py.mjlib"),
        ("from mujoco_py import MjSimPool", "does not provide mujoco_py.MjSimPool"),
        ("from gym.envs.mujoco import striker", "a robot model that Gymnasium does not have"),
        ("from gym.envs.robotics import hand_env", "subclass one of the MujocoPy classes"),
    ],
)
def test_a_refused_import_keeps_its_explanation(statement, words, python):
    assert words in python(INSTALLED + statement, check=False).stderr.splitlines()[-1]


def test_a_glfw_context_made_for_its_side_effect_needs_no_display(python):
    code = f"""
from mujoco_py import GlfwContext, MjSim, load_model_from_xml
GlfwContext(offscreen=True)
print(MjSim(load_model_from_xml({ARM!r})).render(8, 6, camera_name="side").shape)
"""
    assert python(INSTALLED + code, DISPLAY="").stdout == "(6, 8, 3)\n"


def test_a_file_as_editors_save_it_gives_the_same_model(tmp_path, warned):
    folder = tmp_path / "my röbot"
    folder.mkdir()
    (folder / "arm.xml").write_bytes(ARM.replace("\n", "\r\n").encode("utf-8-sig"))
    (folder / "top.xml").write_bytes(b'<!-- \xe9 --><mujoco><include file="arm.xml"/></mujoco>')
    found = mujoco_py.load_model_from_path(folder / "top.xml")
    assert found.body_mass.tolist() == mujoco_py.load_model_from_xml(ARM).body_mass.tolist()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_copy_of_a_model_keeps_changes_and_names(clone, warned):
    model = mujoco_py.load_model_from_xml(ARM)
    model.body_mass[2] = 9
    twin = clone(model)
    assert twin.body_mass[twin.body_name2id("base")] == 9


def test_a_subclass_changes_the_observation_and_its_space(warned):
    class WithPosition(v2.HalfCheetahEnv):
        def _get_obs(self):
            return self.state_vector()

    with using_gym("0.21"):
        env = WithPosition()
    assert env.observation_space.shape == env.reset().shape == env.step([0] * 6)[0].shape == (18,)


@pytest.mark.parametrize(("pin", "has_forces"), [("1.50.1.68", True), ("2.1.2.14", False)])
def test_contact_forces_follow_the_pin_of_mujoco_py(pin, has_forces, command, tmp_path):
    (tmp_path / "requirements.txt").write_text(f"gym==0.15.4\nmujoco_py=={pin}\n")
    (tmp_path / "play.py").write_text(
        "import gym\nenv = gym.make('Ant-v2')\nenv.reset()\n"
        "print(any(env.step([0] * 8)[0][27:].any() for _ in range(20)))"
    )
    done = command("run", "play.py")
    assert (done.stdout, "was not compared" in done.stderr) == (f"{has_forces}\n", has_forces)


VIEWING = """
import gym
env = gym.make("Reacher-v2")
env.reset(), env.render()
env.viewer.cam.distance = 1
env.viewer.add_marker(pos=[0, 0, 0], label="here"), env.viewer.add_overlay(0, "a", "b")
env.viewer.move_camera(5, 0, 0.1), env.render()
assert env.viewer.cam.distance != 1
print(env.viewer.window is not None, env.render("rgb_array").std() > 0)
env.close()
"""


def test_the_viewer_with_no_display_keeps_its_camera(python):
    done = python(INSTALLED + VIEWING, DISPLAY=None)
    assert (done.stdout, "no display" in done.stderr) == ("False True\n", True)


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run")
def test_the_viewer_opens_a_window(process, tmp_path):
    (tmp_path / "view.py").write_text(INSTALLED + VIEWING)
    assert process("xvfb-run", "-a", sys.executable, "view.py").stdout == "True True\n"


def test_a_wrong_action_names_the_shape(make):
    with pytest.raises(ValueError, match=r"shape \(2,\).* 3 actuators"):
        make("Hopper-v2", "0.21").unwrapped.step(np.zeros(2))
