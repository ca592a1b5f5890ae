"""An old-style env runs under today's Gymnasium, and each legacy use warns at its own line."""

import gymnasium
import numpy as np

import compat


class Corridor:
    """Walk right to the exit, against a draught. It follows gym 0.17's API."""

    metadata = {"render.modes": ["ansi"], "video.frames_per_second": 4}
    observation_space = gymnasium.spaces.Discrete(8)
    action_space = gymnasium.spaces.Discrete(2)

    def seed(self, seed=None):
        self.np_random, seed = compat.seeding.np_random(seed, gym="0.17")
        return [seed]

    def reset(self):
        self.position = self.np_random.randint(3)
        return self.position

    def step(self, action):
        moves_right = action == 1 and self.np_random.rand() > 0.2
        self.position = int(np.clip(self.position + (1 if moves_right else -1), 0, 7))
        return self.position, -1.0, self.position == 7, {}

    def render(self, mode="human"):
        return "." * self.position + "@" + "." * (7 - self.position)


env = gymnasium.wrappers.TimeLimit(compat.upgrade(Corridor(), render_mode="ansi"), 50)
observation, info = env.reset(seed=7)
terminated = truncated = False
while not (terminated or truncated):
    observation, reward, terminated, truncated, info = env.step(1)
    print(env.render())
env.close()
