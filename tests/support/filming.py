"""Envs whose frames carry a number that survives encoding, and the means to read it back."""

import av
import gymnasium
import numpy as np

BITS = 12


def numbered(number, height=32):
    stripes = [(number >> bit & 1) * 255 for bit in range(BITS)]
    return np.tile(np.repeat(stripes, 8)[None, :, None], (height, 1, 3)).astype(np.uint8)


def number_on(frame):
    row = frame[len(frame) // 2, 4::8, 1]
    return sum(int(value > 127) << bit for bit, value in enumerate(row))


def frames_in(path):
    with open(path, "rb") as file, av.open(file) as container:
        # A later test's forked worker would hang as it collected a decoder with threads.
        container.streams.video[0].codec_context.thread_count = 1
        yield from container.decode(video=0)


def decode(path):
    return [frame.to_ndarray(format="rgb24") for frame in frames_in(path)]


def numbers_in(path):
    return [number_on(frame) for frame in decode(path)]


def times_in(path):
    return [frame.time for frame in frames_in(path)]


class Counter:
    """Each reset and step shows the next number, from 0, drawn into one reused buffer."""

    observation_space = gymnasium.spaces.Discrete(2**BITS)
    action_space = gymnasium.spaces.Discrete(2)
    spec = None

    def __init__(self, length=3):
        self.length, self.shown, self.steps, self.closed = length, -1, 0, 0
        self.canvas = numbered(0)

    def begin(self):
        self.shown, self.steps = self.shown + 1, 0
        return self.shown

    def advance(self):
        self.shown, self.steps = self.shown + 1, self.steps + 1
        return self.shown, np.float32(0.1), self.steps >= self.length

    def draw(self, mode):
        self.canvas[:] = numbered(self.shown)
        return {"rgb_array": self.canvas, "ansi": f"at\n{self.shown} é\n"}.get(mode)

    def close(self):
        self.closed += 1


class OldCounter(Counter):
    def __init__(self, length=3, fps=30, modes=("rgb_array",), **more):
        super().__init__(length)
        self.metadata = {"render.modes": list(modes), "video.frames_per_second": fps, **more}

    def reset(self):
        return self.begin()

    def step(self, action):
        return (*self.advance(), {})

    def render(self, mode="human"):
        return self.draw(mode)


class NewCounter(Counter, gymnasium.Env):
    def __init__(self, length=3, fps=30, modes=("rgb_array",), render_mode=None):
        super().__init__(length)
        self.metadata = {"render_modes": list(modes), "render_fps": fps}
        self.render_mode = render_mode

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return self.begin(), {}

    def step(self, action):
        return (*self.advance(), False, {})

    def render(self):
        return self.draw(self.render_mode)


def always(index):
    return True


def run_episodes(env, count=1):
    for _ in range(count):
        env.reset()
        while not any(env.step(0)[2:-1]):
            pass
    return env
