"""gym's wrappers. Each behaves as the release that was active when it was made."""

from ..spaces import pending_traits  # noqa: F401
from .autoreset import AutoResetWrapper
from .compatibility import EnvCompatibility
from .env_checker import PassiveEnvChecker
from .human_rendering import HumanRendering
from .order_enforcing import OrderEnforcing
from .render_collection import RenderCollection
from .step_api_compatibility import StepAPICompatibility
from .time_limit import TimeLimit

__all__ = [
    "AutoResetWrapper",
    "EnvCompatibility",
    "HumanRendering",
    "OrderEnforcing",
    "PassiveEnvChecker",
    "RenderCollection",
    "StepAPICompatibility",
    "TimeLimit",
]
