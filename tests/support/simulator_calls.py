"""Direct calls of mujoco_py and atari_py, as jobs for ``simulator_runs.py``, on Python 3.7."""

import copy
import hashlib

import numpy as np

ARM = """
<mujoco>
  <option timestep="0.004" integrator="RK4"/>
  <visual><quality shadowsize="0" offsamples="0"/></visual>
  <default><geom margin="0.004"/><joint damping="0.2"/></default>
  <worldbody>
    <light name="sun" pos="0 0 3" dir="0 0 -1"/>
    <geom name="floor" type="plane" size="2 2 1" rgba=".3 .5 .3 1"/>
    <body name="target" mocap="true" pos=".5 .5 .5">
      <geom type="box" size=".1 .1 .1" contype="0" conaffinity="0" rgba="1 0 0 1"/>
    </body>
    <camera name="side" pos="0 -2 .6" xyaxes="1 0 0 0 0 1"/>
    <body name="base" pos="0 0 .12">
      <joint name="root" type="free"/>
      <geom name="trunk" type="capsule" fromto="0 0 0 .3 0 0" size=".1"/>
      <body name="upper" pos=".4 0 0">
        <joint name="shoulder" type="ball"/>
        <geom name="limb" type="capsule" fromto="0 0 0 .2 0 .2" size=".04" rgba="0 0 1 1"/>
        <body name="lower" pos=".2 0 .2">
          <joint name="elbow" axis="0 1 0" range="-5 5"/>
          <joint name="reach" type="slide" axis="1 0 0" limited="true" range="-.01 .01"/>
          <geom type="sphere" pos=".1 0 0" size=".05"/>
          <site name="tip" pos=".15 0 0"/>
        </body>
      </body>
    </body>
  </worldbody>
  <tendon><fixed name="cord"><joint joint="elbow" coef="2"/><joint joint="reach" coef="-1"/></fixed>
  </tendon>
  <actuator>
    <motor name="bend" joint="elbow" ctrllimited="true" ctrlrange="-.1 .1"/>
    <general name="pull" tendon="cord" dyntype="filter" dynprm=".1" gainprm=".1"/>
  </actuator>
  <sensor><jointpos name="angle" joint="elbow"/><accelerometer name="shake" site="tip"/></sensor>
</mujoco>
"""
# With dialects that today's parser refuses.
TURNED = """<!-- a comment -- before the declaration --><?xml version="1.0"?>
<mujoco>
  <compiler coordinate="global" angle="degree" settotalmass="7"/>
  <option apirate="50" collision="all"/><size nstack="100000" njmax="50"/>
  <default class="top"><geom size=".05"/></default>
  <worldbody>
    <body name="a" pos="0 0 1" euler="10 20 30">
      <joint name="a" pos="0 .1 1" axis="0 1 0"/>
      <geom type="capsule" fromto="0 0 1 .4 0 1"/>
      <body name="b" pos=".4 0 1" axisangle="0 0 1 45">
        <joint name="b" pos=".4 0 1" axis="1 1 0"/>
        <geom type="capsule" fromto=".4 0 1 .4 .3 .8"/><site pos=".4 .3 .8"/>
      </body>
    </body>
  </worldbody>
</mujoco>
"""
NAMED = {
    "body": ("lower", "xpos xquat xmat xipos ximat xvelp xvelr jacp jacr"),
    "geom": ("limb", "xpos xmat xvelp xvelr jacp jacr"),
    "site": ("tip", "xpos xmat xvelp xvelr jacp jacr"),
    "joint": ("shoulder", "qpos qvel xanchor xaxis"),
    "camera": ("side", "xpos xmat"),
    "light": ("sun", "xpos xdir"),
    "mocap": ("target", "pos quat"),
}
ARRAYS = """
    time qpos qvel act ctrl sensordata cfrc_ext cinert cvel qfrc_actuator ten_J ten_length
    body_xpos body_xquat body_xmat body_xvelp body_xvelr site_xpos site_jacp geom_xvelp ncon
"""


def _moved_arm():
    import mujoco_py

    sim = mujoco_py.MjSim(mujoco_py.load_model_from_xml(ARM), nsubsteps=3)
    sim.data.set_joint_qvel("root", [0.1, 0, 0, 1, 2, 0.5])
    sim.data.set_joint_qpos("elbow", 0.2)
    sim.data.set_mocap_pos("target", [-0.5, 0.2, 0.4])
    sim.data.set_mocap_quat("target", [2, 0, 0, 1])
    for step in range(20):
        sim.data.ctrl[:] = np.sin(step), 1
        sim.step()
    return sim


def mujoco_py_calls():
    import mujoco_py
    from mujoco_py.generated import const

    sim = _moved_arm()
    model, data = sim.model, sim.data
    found = {name: copy.copy(getattr(data, name)) for name in ARRAYS.split()}
    for kind, (name, quantities) in NAMED.items():
        for getter in (f"get_{kind}_{quantity}" for quantity in quantities.split()):
            found[getter] = copy.copy(getattr(data, getter)(name))
    for kind in ("body", "joint", "geom", "site", "camera", "actuator", "sensor", "tendon"):
        names = getattr(model, f"{kind}_names")
        found[f"{kind}_names"] = " ".join(names)
        found[f"{kind}_ids"] = [getattr(model, f"{kind}_name2id")(name) for name in names]
    found["addresses"] = repr(
        [np.array(model.get_joint_qpos_addr(name)).tolist() for name in model.joint_names]
    )
    found["sensor"], found["masses"] = data.get_sensor("angle"), model.body_mass.copy()
    found["const"] = [const.GEOM_BOX, const.CAMERA_FIXED, const.JNT_HINGE, const.OBJ_SITE]
    state = sim.get_state()
    found["state"] = state.flatten()
    twin = mujoco_py.MjSim(mujoco_py.load_model_from_mjb(model.get_mjb()))
    twin.set_state_from_flattened(state.flatten())
    mujoco_py.functions.mj_step(twin.model, twin.data)
    found["binary"] = twin.get_state().flatten()
    mujoco_py.functions.mj_rnePostConstraint(model, data)
    found["forces"] = data.cfrc_ext.copy()
    model.body_mass[2] *= 2
    sim.set_constants()
    sim.set_state(state)
    sim.step()
    found["heavier"] = data.qvel.copy()
    sim.reset()
    data.qvel[0] = np.nan
    try:
        sim.step()
    except mujoco_py.MujocoException:
        found["unstable"] = True

    turned = mujoco_py.MjSim(mujoco_py.load_model_from_xml(TURNED), nsubsteps=50)
    turned.step()
    found["turned"] = np.r_[turned.data.site_xpos[0], turned.data.qvel, turned.model.body_mass]
    return found


def mujoco_py_pictures():
    import gym
    import mujoco_py

    sim = _moved_arm()
    picture, depth = sim.render(48, 32, camera_name="side", depth=True)
    found = {"colour": picture, "depth": depth}
    found["objects"] = sim.render(48, 32, camera_name="side", segmentation=True)
    viewer = mujoco_py.MjRenderContextOffscreen(sim, -1)
    viewer.cam.azimuth, viewer.cam.elevation, viewer.cam.distance = 30, -60, 2
    viewer.add_marker(pos=np.array([0, 0.3, 0.3]), rgba=[1, 1, 0, 1], label="")
    viewer.render(48, 32)
    found["marked"] = viewer.read_pixels(48, 32, depth=False)
    for id in ("Hopper-v2", "Reacher-v2"):
        env = gym.make(id)
        env.seed(0)
        env.reset()
        found[id] = env.render("rgb_array", width=32, height=32)
    return found


def lenient_xml():
    """Load what only the old parser took: values with no quotes, and a texture's name twice."""
    import os

    import imageio
    import mujoco_py

    imageio.imwrite("wood.png", np.zeros((4, 4, 3), np.uint8))
    with open("lenient.xml", "w") as file:
        file.write("""<mujoco>
          <asset><texture name="wood" type="2d" file="wood.png"/><texture file="wood.png"/></asset>
          <worldbody><body name="a=b"><joint/><geom size=0.5 mass=1.5, group=2/></body></worldbody>
        </mujoco>""")
    model = mujoco_py.load_model_from_path(os.path.abspath("lenient.xml"))
    found = {name: getattr(model, name) for name in ("ntex", "body_mass", "geom_group")}
    return {**found, "body": model.body_names[1]}


def grazing_robot():
    """Give the speed after a step, at many headings, of a ball that just touches the floor."""
    import mujoco_py

    xml = """<mujoco><worldbody><geom type="plane" size="9 9 9"/><body>
      <geom size=".5" pos="0 0 .5"/><joint type="slide" axis="1 0 0"/><joint axis="0 0 1"/>
    </body></worldbody></mujoco>"""
    sim, speeds = mujoco_py.MjSim(mujoco_py.load_model_from_xml(xml)), []
    for heading in np.linspace(-3, 3, 60):
        sim.data.qpos[:], sim.data.qvel[:] = (0, heading), (1, 0)
        sim.step()
        speeds.append(sim.data.qvel[0])
    return {"speeds": speeds}


def own_robots():
    """Subclass gym.envs.robotics at each level, as research code does."""
    import os

    from gym.envs.robotics import FetchReachEnv, robot_env, rotations, utils
    from gym.envs.robotics.fetch_env import goal_distance

    class Arm(robot_env.RobotEnv):
        resets = 0

        def _reset_sim(self):
            self.resets += 1
            return super()._reset_sim() and self.resets % 2 == 0

        def _get_obs(self):
            data = self.sim.data
            angles = rotations.mat2euler(data.get_site_xmat("tip"))
            tip = data.get_site_xpos("tip").copy()
            return {"observation": angles, "achieved_goal": tip, "desired_goal": self.goal}

        def _set_action(self, action):
            self.sim.data.ctrl[:] = action

        def _sample_goal(self):
            return self.np_random.uniform(size=3)

        def _is_success(self, achieved_goal, desired_goal):
            return goal_distance(achieved_goal, desired_goal) < 0.5

        def compute_reward(self, achieved_goal, desired_goal, info):
            return -goal_distance(achieved_goal, desired_goal)

    class WideReach(FetchReachEnv):
        def _get_obs(self):
            return {**super()._get_obs(), "observation": utils.robot_get_obs(self.sim)[0]}

    with open("arm.xml", "w") as file:
        file.write(ARM)
    arm, reach = Arm(os.path.abspath("arm.xml"), {}, 2, 5), WideReach(reward_type="dense")
    reach.target_range = 0.3
    found = {}
    for name, env in (("arm", arm), ("reach", reach)):
        env.seed(1)
        found[f"{name} reset"] = env.reset()
        observation, reward, done, info = env.step(np.full(env.action_space.shape, 2.0))
        found[f"{name} step"] = {**observation, "reward": reward, "done": done, **info}
        found[f"{name} space"] = env.observation_space.spaces["observation"].shape
        found[f"{name} rate"] = env.metadata["video.frames_per_second"]
    goals = np.arange(6.0).reshape(2, 3)
    reach.reward_type = "sparse"
    return {**found, "resets": arm.resets, "batch": reach.compute_reward(goals, goals * 0.999, {})}


def atari_py_calls():
    import atari_py

    ale = atari_py.ALEInterface()
    ale.setInt(b"random_seed", 5)
    ale.setInt("frame_skip", 2)
    ale.setFloat(b"repeat_action_probability", 0.25)
    ale.setBool("color_averaging", False)
    ale.loadROM(atari_py.get_game_path("breakout"))
    actions = ale.getMinimalActionSet()

    def play():
        return [ale.act(actions[step * step % 7 % 4]) for step in range(150)] + list(ale.getRAM())

    found = {"actions": actions, "dims": list(ale.getScreenDims()), "first": np.array(play())}
    blob = ale.encodeState(ale.cloneSystemState())
    found["second"] = np.array(play())
    ale.restoreSystemState(ale.decodeState(blob))
    found["again"] = np.array(play())
    for name in ("getScreen", "getScreenGrayscale", "getScreenRGB2"):
        screen = getattr(ale, name)()
        found[name] = f"{screen.shape} {hashlib.sha256(screen.tobytes()).hexdigest()[:12]}"
    found["counts"] = [ale.lives(), ale.getEpisodeFrameNumber(), ale.getInt(b"frame_skip")]
    return found
