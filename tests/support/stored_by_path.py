"""Objects whose pickles name our modules by their paths, and what each does next.

Run this file with a release's code, on the oldest supported Python and NumPy, to write a sample and
its results: `python stored_by_path.py NAME`.
"""

import hashlib
import json
import os
import pickle
import sys
from pathlib import Path
from unittest import mock

from old_games import RunnersAtOnce, RunnersInTurns
from same import numbers

import compat
from compat.registry import EnvRegistry
from compat.releases import gym_release


class InTurns(RunnersInTurns):
    unwrapped = property(lambda self: self)


class AtOnce(RunnersAtOnce):
    unwrapped = property(lambda self: self)


def old_env(id, gym, **arguments):
    env = EnvRegistry.of(gym_release(gym)).make(id, **arguments)
    env.reset(seed=1) if gym == "0.25" else (env.seed(1), env.reset())
    return env


def make():
    from compat.standin.removed.old_distutils import LooseVersion
    from compat.standin.zoo import adapters

    from compat.display import rendering

    with mock.patch("os.path.abspath", str):  # The sample must name no folder of this machine.
        recorders = [
            compat.Monitor(old_env("FrozenLake-v0", "0.17"), "monitor"),
            compat.Monitor(old_env("CartPole-v0", "0.17"), "silent", video_callable=False),
            compat.record(old_env("Taxi-v3", "0.21"), "record"),
            compat.RecordVideo(old_env("FrozenLake-v1", "0.21"), "videos"),
        ]
    viewer = rendering.Viewer(30, 20)
    viewer.add_geom(rendering.make_capsule(9, 4))
    viewer.add_geom(rendering.Line((0, 9), (20, 9)))
    viewer.add_geom(rendering.make_polyline([(3, 3), (9, 17), (25, 4)]))
    viewer.geoms[0].add_attr(rendering.Transform(translation=(9, 14)))
    games = [adapters.old_game(InTurns()), adapters.old_game(AtOnce())]
    games += [adapters.modern_game(compat.downgrade(InTurns()))]
    listing = old_env("FrozenLake-v1", "0.25", render_mode="ansi")
    return recorders, viewer, games, listing, LooseVersion("1.10")


def use(recorders, viewer, games, listing, version):
    for folder in ("monitor", "silent", "record", "videos"):
        os.mkdir(folder)
    steps = [(recorder.reset(), recorder.step(1)[:3]) for recorder in recorders]
    for recorder in recorders:
        recorder.close()
    in_turns, at_once, modern = games
    in_turns.reset(seed=1), modern.reset(seed=1)
    return [
        numbers(
            [*steps, in_turns.last(), at_once.reset(seed=1), modern.last(), listing.step(1)[:3]]
        ),
        hashlib.sha256(viewer.render(return_rgb_array=True).tobytes()).hexdigest(),
        listing.render(),
        version > "1.9",
        sorted(path.suffix for path in Path().glob("*/*")),
    ]


if __name__ == "__main__":
    from stored_by_path import make  # So that the pickle does not name __main__.

    sample = Path(sys.argv[1] + ".pkl")
    sample.write_bytes(pickle.dumps(make(), protocol=4))
    os.mkdir("next"), os.chdir("next")
    results = use(*pickle.loads(sample.read_bytes()))
    sample.with_suffix(".json").write_text(json.dumps(results, default=repr))
