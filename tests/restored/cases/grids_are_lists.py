# gym: 0.17.3
"""np.ogrid and np.meshgrid give lists, as they did before NumPy 2."""
import gym
import numpy as np

values = np.array([[1, 5], [7, 3]])
grid = np.ogrid[[slice(size) for size in values.shape[:1]]]
grid.insert(1, values.argmax(axis=1))
assert values[tuple(grid)].tolist() == [5, 7]
assert len(np.meshgrid(range(2), range(3)) + [values]) == 3
