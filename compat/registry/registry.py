"""``EnvRegistry``: the dict of later releases, with the members of the earlier object."""

from __future__ import annotations

import importlib
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ..config import chosen_gym, using_gym
from ..deprecations import catalogue, warn
from ..envs.families import large_families_ids, small_families_ids
from ..envs.ids import Id
from ..envs.specs import builtin_specs
from ..errors import MissingModuleError
from ..releases import Release
from .ids import get_env_id, parse_env_id
from .moved import moved_specs
from .plugins import plugins_in
from .spec import EnvSpec
from .tree import EnvSpecTree


class EnvRegistry(EnvSpecTree):
    """Specs by id. Registering takes constant time."""

    _is_complete = True

    def __init__(self) -> None:
        super().__init__()
        self._gym_release = chosen_gym()
        self._ns: str | None = None
        self._replaceable: set[str] = set()
        self._listeners: list[Callable[[EnvSpec], None]] = []

    @classmethod
    def of(cls, release: Release) -> EnvRegistry:
        """Give a registry of the envs that came with a release."""
        return cls.without_large_families(release).completed()

    @classmethod
    def without_large_families(cls, release: Release) -> EnvRegistry:
        """Leave the thousand Atari and robotics ids until ``spec`` or ``register`` needs them.

        It has to be ``completed`` before anyone reads it as a dict.
        """
        with using_gym(release):
            registry = cls()
        for id, keywords in builtin_specs(release):
            registry.register(id, **keywords)
        for id, keywords in moved_specs() if release.has_nchain else ():
            registry.register(id, **keywords)
        # The packages that took envs over register them again, and NChain with them.
        registry._replaceable = {id for id, _ in moved_specs()} | {"NChain-v0"}
        registry._replaceable &= registry.keys()
        registry._add_simulators(small_families_ids(release))
        registry._is_complete = False
        return registry

    def completed(self) -> EnvRegistry:
        """Add the ids that were left for later. Several threads may do so at once."""
        if not self._is_complete:
            self._add_simulators(large_families_ids(self._gym_release))
            self._is_complete = True
        return self

    def _add_simulators(self, ids: Iterable[Id]) -> None:
        with using_gym(self._gym_release):
            for declared in ids:
                keywords = declared._asdict()
                difference = keywords.pop("difference")
                spec = EnvSpec(**keywords)
                spec._difference = difference
                if spec.id not in self:
                    self._replaceable.add(spec.id)
                    self[spec.id] = spec

    @property
    def env_specs(self) -> EnvRegistry:
        """The specs by id, which is the registry itself."""
        return self

    @env_specs.setter
    def env_specs(self, specs: dict[str, EnvSpec]) -> None:
        specs = dict(specs)
        self.clear()
        self.update(specs)

    def all(self) -> Any:
        """Give every spec."""
        return self.values()

    def register(self, id: str, entry_point: Any = None, **keywords: Any) -> None:
        """Add an id. Up to gym 0.19 it is an error to add one twice."""
        self.completed()
        if self._ns is not None:
            id = get_env_id(self._ns, *parse_env_id(id)[1:])
        if id in self and id not in self._replaceable:
            if not self._gym_release.ids_can_be_overridden:
                raise _refusal(
                    f"Cannot re-register id: {id}. Use another, or first delete it from "
                    "gym.envs.registry.env_specs."
                )
            warnings.warn(f"Overriding environment {id}", stacklevel=2)
        if self._gym_release.ids_may_lack_versions:
            self._check_is_versioned_alike(id)
        self._replaceable.discard(id)
        with using_gym(self._gym_release):
            self[id] = EnvSpec(id, entry_point, **keywords)
        for listener in self._listeners:
            listener(self[id])

    def _check_is_versioned_alike(self, id: str) -> None:
        namespace, name, version = parse_env_id(id)
        if version is None:
            rival = next((s.id for s in self.versions(namespace, name) if s.id != id), "")
        else:
            rival = get_env_id(namespace, name, None)
        if rival in self:
            raise _refusal(
                f"{id} cannot be registered beside {rival}. Give both a version, or neither."
            )

    def spec(self, path: str) -> EnvSpec:
        """Give the spec of an id, which may start with ``module:`` to import first."""
        id = _import_prefix(path)
        if id in self or id in self.completed():
            return self[id]
        namespace, name, version = parse_env_id(id)
        if version is None and self._gym_release.ids_may_lack_versions:
            versions = [s for s in self.values() if (s.namespace, s.name) == (namespace, name)]
            if versions:
                # Not at the top: this module may load within Gymnasium's own import.
                from ..wrappers.advice import advise

                newest = max(versions, key=lambda spec: spec.version or 0)
                advise(f"The id {id} has no version, so {newest.id} is used.")
                return newest
        from .missing import not_found

        raise not_found(id, self.values(), self._gym_release)

    def make(self, id: str | EnvSpec, **kwargs: Any) -> Any:
        """Make an env, in the wrappers that the release added."""
        from .making import wrapped_env

        return wrapped_env(id if isinstance(id, EnvSpec) else self.spec(id), kwargs)

    @contextmanager
    def namespace(self, ns: str | None) -> Iterator[None]:
        """Register every id under ``ns/`` within a block."""
        outer, self._ns = self._ns, ns
        try:
            yield
        finally:
            self._ns = outer

    def load_env_plugins(self, entry_point: str = "gym.envs") -> None:
        """Let installed packages register their envs. One that fails warns and is passed over."""
        for plugin in plugins_in(entry_point):
            is_root = plugin.name in ("__root__", "__internal__")
            try:
                with self.namespace(None if is_root else plugin.name):
                    plugin.load()()
            except Exception as error:
                warn(catalogue.PLUGIN_FAILED, f"{plugin.value} raised {error!r}.")


def _refusal(message: str) -> Exception:
    from ..gym_errors import RegistrationError  # Most runs need none of gym's many exceptions.

    return RegistrationError(message)


def _import_prefix(path: str) -> str:
    if not isinstance(path, str) or ":" not in path:
        return path
    module, _, id = path.partition(":")
    try:
        importlib.import_module(module)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise
        raise MissingModuleError(
            f"The id {path} names the module {module}, which is not installed. Install its "
            "package, with --no-deps if it asks for gym."
        ) from error
    return id
