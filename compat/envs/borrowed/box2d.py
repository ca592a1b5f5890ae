"""Where the pickles of 0.1.0 look for these classes."""

from ..box2d.bipedal_walker import *  # noqa: F403
from ..box2d.car_racing import *  # noqa: F403
from ..box2d.lunar_lander import *  # noqa: F403
