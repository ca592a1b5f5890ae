import re

import pytest

pytest.importorskip("pettingzoo")

AEC = """
      from pettingzoo.classic import rps_v2
    - game = rps_v2.env()
    + game = rps_v2.env(render_mode="ansi")
    - game.seed(1)
    - game.reset()
    + game.reset(seed=1)
      for agent in game.agent_iter():
    -     obs, reward, done, info = game.last()
    +     obs, reward, terminated, truncated, info = game.last()
    +     done = terminated or truncated
    -     assert done == game.dones[agent]
    +     assert done == (game.terminations[agent] or game.truncations[agent])
    -     game.step(None if done else game.action_spaces[agent].n - 1)
    +     game.step(None if done else game.action_space(agent).n - 1)
    - print(game.render(mode="ansi"))
    + print(game.render())
"""
PARALLEL = """
      from pettingzoo.classic import rps_v2
    - from pettingzoo.utils import to_parallel
    + from pettingzoo.utils import aec_to_parallel as to_parallel
      game = to_parallel(rps_v2.env(max_cycles=3))
    - obs = game.reset()
    + obs, _ = game.reset()
      while game.agents:
    -     obs, rewards, dones, infos = game.step({agent: 0 for agent in obs})
    +     obs, rewards, terminations, truncations, infos = game.step({agent: 0 for agent in obs})
    +     dones = {agent: terminations[agent] or truncations[agent] for agent in terminations}
          print(all(dones.values()))
"""


def test_turns(folder):
    folder.becomes(AEC, says="may give other episodes")


def test_parallel(folder, python):
    folder.becomes(PARALLEL, says="Drop `--pettingzoo` and any old pin")
    assert python(folder.read()).stdout.split() == ["False", "False", "True"]


@pytest.mark.parametrize("use", ["all(game.dones.values())", "game.seed(1)", "learn(game)"])
def test_a_seam_keeps_the_old_api(use, folder):
    folder.becomes(
        f"""
          from pettingzoo.classic import rps_v2
        + import compat
        - game = rps_v2.env()
        + game = compat.downgrade(rps_v2.env(), pettingzoo="1.15.0")
          obs, reward, done, info = game.last()
          {use}
        """,
        "--pettingzoo=1.15",
    )


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("game = rps_v2.parallel_env()\nobs, infos = game.reset()\nlearn(game)", "0 files"),
        ("from pettingzoo.classic import rps_v1\no, r, d, i = rps_v1.env().last()", "no rps_v1"),
        ("from pettingzoo import AECEnv\nclass A(AECEnv):\n  def f(s): s.dones = {}", "must say"),
    ],
)
def test_left_alone(code, why, folder):
    folder.is_left(f"from pettingzoo.classic import rps_v2\n{code}\n", why)


def test_a_release_with_five_values_and_a_bare_reset(folder):
    folder.becomes(
        """
          from pettingzoo.classic import rps_v2
          game = rps_v2.parallel_env()
        - obs = game.reset()
        + obs, _ = game.reset()
          obs, rewards, terminations, truncations, infos = game.step(actions)
          game.render()
        """,
        "--pettingzoo=1.22",
    )


def test_a_release_whose_agents_left_late(folder):
    folder.write(re.sub(r"(?m)^    (\+.*\n|..)", "", PARALLEL))
    assert "agents left one step later" in folder("fix", "--pettingzoo=1.11", ".").err


def test_check(folder):
    source = """
        from pettingzoo.classic import rps_v1, rps_v2
        from pettingzoo.utils import to_parallel
        game = rps_v2.env()
        obs, reward, done, info = game.last()
        game.action_spaces
        obs, reward, terminated, truncated, info = game.last()
    """
    assert folder.codes(source) == ["1 GYM604", "2 GYM603", "4 GYM601", "5 GYM602"]
