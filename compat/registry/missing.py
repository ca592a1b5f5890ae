"""Say why an id is not registered, and where to find it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from .. import gym_errors
from ..envs.specs import builtin_specs
from ..releases import Release, last_gym_releases
from .ids import parse_env_id
from .moved import how_to_get, module_with
from .spec import EnvSpec

_DROPPED = ("Striker", "Thrower")


def releases_with(id: str) -> list[Release]:
    """List the last release of each series that had a built-in env of this id, oldest first."""
    return [release for release in last_gym_releases() if id in _ids_of(release)]


@cache
def _ids_of(release: Release) -> frozenset[str]:
    return frozenset(id for id, _ in builtin_specs(release))


def not_found(id: str, specs: Iterable[EnvSpec], release: Release) -> Exception:
    """Give the error of the class that ``release`` raised."""
    namespace, name, version = parse_env_id(id)
    specs = list(specs)
    versions = [spec for spec in specs if (spec.namespace, spec.name) == (namespace, name)]
    message = f"No env is registered as {id} in gym {release.version}."
    if having := releases_with(id):
        other = release.nearest(having)
        message += f" gym {other.version} had it: choose that, as with `--gym {other.version}`."
    if versions:
        is_newer = all(s.version is not None and s.version < (version or 0) for s in versions)
        is_unknown = is_newer and release.ids_may_lack_versions
        kind = gym_errors.VersionNotFound if is_unknown else gym_errors.DeprecatedEnv
        return kind(f"{message} Valid versions include {[spec.id for spec in versions]}.")
    if not having:
        message += f" {_whereabouts(id, name, specs)}"
    has_namespace = namespace is None or any(spec.namespace == namespace for spec in specs)
    return (gym_errors.NameNotFound if has_namespace else gym_errors.NamespaceNotFound)(message)


def _whereabouts(id: str, name: str, specs: list[EnvSpec]) -> str:
    import difflib

    if (module := module_with(name)) is not None:
        return f"{how_to_get(module)}, then import {module}."
    if name in _DROPPED:
        return "gym dropped it, and no package has taken it over."
    alike = [spec.id for spec in specs if spec.id[:1].lower() == id[:1].lower()]
    if close := difflib.get_close_matches(id, alike[:5000], n=1, cutoff=0.8):
        return f"Did you mean {close[0]}?"
    return f'Import the package that registers it, or write the id as "its_module:{id}".'
