"""gym's Box2D envs: their ids and import paths. Box2D is not imported until an env is used."""

from __future__ import annotations

from collections.abc import Iterator

from ...releases import Release
from ..ids import Id, other_version

_LANDER = "envs.box2d.lunar_lander:LunarLander LunarLanderContinuous"
_WALKER = "envs.box2d.bipedal_walker:BipedalWalker BipedalWalkerHardcore"
_RACING = "envs.box2d.car_racing:CarRacing"
# The submodules have Gymnasium's constants and helpers too; see gymnasium_modules.py.
PATHS = {
    "gym.envs.box2d": (_LANDER, _WALKER, _RACING),
    "gym.envs.box2d.lunar_lander": (f"{_LANDER} heuristic demo_heuristic_lander",),
    "gym.envs.box2d.bipedal_walker": (_WALKER,),
    "gym.envs.box2d.car_racing": (_RACING,),
    "gym.envs.box2d.car_dynamics": ("envs.box2d.car_dynamics:Car",),
}
REFUSED: dict[str, str] = {}
_RACING_VARIANTS = {
    "Discrete": {"continuous": False},
    "DomainRandomize": {"domain_randomize": True},
    "DomainRandomizeDiscrete": {"domain_randomize": True, "continuous": False},
}


def ids(release: Release) -> Iterator[Id]:
    """Give each version of each env. The rules are always those of ``release``."""

    def entry_point(module: str, name: str) -> str:
        return f"gym.envs.box2d{f'.{module}' if release.entry_points_name_modules else ''}:{name}"

    def variant(module: str, name: str, suffix: str) -> tuple[str, dict[str, bool] | None]:
        if suffix and release.box2d_variants_are_arguments:
            return entry_point(module, name), {suffix.lower(): True}
        return entry_point(module, name + suffix), None

    for suffix in ("", "Continuous"):
        where, kwargs = variant("lunar_lander", "LunarLander", suffix)
        yield Id(f"LunarLander{suffix}-v2", where, 1000, 200, kwargs)
    for suffix, limit in (("", 1600), ("Hardcore", 2000)):
        where, kwargs = variant("bipedal_walker", "BipedalWalker", suffix)
        name = f"BipedalWalker{suffix}-v"
        for version, had_it in ((2, "0.15.4"), (3, "0.21")):
            id = f"{name}{version}"
            note = other_version(id, f"{name}{2 + release.walker_v3}", release, had_it)
            yield Id(id, where, limit, 300, kwargs, difference=note)
    where = entry_point("car_racing", "CarRacing")
    served = f"CarRacing-v{release.racing_v1 + release.racing_v2}"
    for version, had_it in enumerate(("0.21", "0.24", "0.26")):
        id = f"CarRacing-v{version}"
        yield Id(id, where, 1000, 900, difference=other_version(id, served, release, had_it))
    note = other_version("CarRacing-v1", served, release, "0.24")
    for suffix, kwargs in _RACING_VARIANTS.items():
        yield Id(f"CarRacing{suffix}-v1", where, 1000, 900, dict(kwargs), difference=note)
