"""A game of tic-tac-toe as an MP4 and a GIF, with its 2022 loop left as it was.

pip install 'gym-compat[video,render,pettingzoo]'
"""

import pettingzoo

import compat

env = compat.downgrade(pettingzoo.make("aec", "classic/tictactoe-v3"), pettingzoo="1.18")
env = compat.record(env, "tictactoe")  # Writes the MP4, and each player's result.

frames = []
env.reset(seed=1)
for _agent in env.agent_iter():
    observation, reward, done, info = env.last()
    env.step(None if done else observation["action_mask"].argmax())
    if not done:
        frames.append(env.render(mode="rgb_array"))
env.close()

with compat.VideoWriter("tictactoe/game.gif", fps=2) as gif:
    for frame in frames:
        gif.write(frame)
print(compat.load_results("tictactoe")["agent_rewards"])
