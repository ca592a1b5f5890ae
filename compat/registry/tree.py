"""``EnvSpecTree``: specs by id, which can also be listed by namespace and name."""

from __future__ import annotations

from .ids import parse_env_id
from .spec import EnvSpec


class EnvSpecTree(dict[str, EnvSpec]):
    """What gym 0.22 and 0.23 kept their specs in."""

    def __init__(self) -> None:
        super().__init__()
        self._ids_by_name: dict[tuple[str | None, str], dict[str, None]] = {}

    def __setitem__(self, id: str, spec: EnvSpec) -> None:
        super().__setitem__(id, spec)
        # Unpickling sets the items first.
        vars(self).setdefault("_ids_by_name", {}).setdefault(parse_env_id(id)[:2], {})[id] = None

    @property
    def tree(self) -> dict[str | None, dict[str, dict[int | None, EnvSpec]]]:
        """The specs by namespace, name and version."""
        tree: dict[str | None, dict[str, dict[int | None, EnvSpec]]] = {}
        for spec in self.values():
            tree.setdefault(spec.namespace, {}).setdefault(spec.name, {})[spec.version] = spec
        return tree

    def versions(self, namespace: str | None, name: str) -> list[EnvSpec]:
        """List an env's specs, in constant time."""
        return [self[id] for id in self._ids_by_name.get((namespace, name), ()) if id in self]

    def names(self, namespace: str | None) -> list[str]:
        """List the envs of a namespace."""
        return list(self.tree.get(namespace, ()))

    def namespaces(self) -> list[str]:
        """List the namespaces."""
        return list(filter(None, self.tree))
