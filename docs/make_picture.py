"""Film four of gym 0.17's envs for the README: ``python docs/make_picture.py``."""

from pathlib import Path

import numpy as np

import compat

PICTURE = Path(__file__).with_name("envs.gif")
POLICIES = {
    "CartPole-v0": lambda state: int(state[2] + state[3] > 0),
    "MountainCar-v0": lambda state: 2 * int(state[1] >= 0),
    "Pendulum-v0": lambda state: [2 * np.sign(state[2])],
    "Acrobot-v1": lambda state: 2 * int(state[5] > 0),
}


def film(name: str) -> list[np.ndarray]:
    """Give an episode's first frames, at a third of their size."""
    env = compat.make(name, gym="0.17", render_mode="rgb_array")
    state, frames = env.reset(seed=1)[0], []
    for _ in range(60):
        frame = env.render()
        top, columns = (frame.shape[0] - 396) // 2, frame.shape[1] // 3
        blocks = frame[top : top + 396, : 3 * columns].reshape(132, 3, columns, 3, 3)
        frames.append(blocks.mean(axis=(1, 3)).astype(np.uint8))
        state = env.step(POLICIES[name](state))[0]
    return frames


if __name__ == "__main__":
    PICTURE.unlink(missing_ok=True)
    with compat.VideoWriter(PICTURE, fps=20) as video:
        for frames in zip(*map(film, POLICIES)):
            video.write(np.hstack(frames))
