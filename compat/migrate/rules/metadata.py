"""``render.modes`` and ``video.frames_per_second`` become ``render_modes`` and ``render_fps``.

The rule leaves keys that may be set or read elsewhere.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.origins import Use
from ..analysis.scopes import is_constant, last_name
from ..plan import Plan, Stage
from ..project import Finding, Project

STAGE = Stage.CLASSES

_KEYS = {"render.modes": "render_modes", "video.frames_per_second": "render_fps"}


def find(project: Project) -> Iterator[Finding]:
    """Find the old keys in the metadata of envs."""
    for key in _KEYS:
        for node in project.index.strings.get(key, ()):
            if _is_declared(project, node) or _use_of(project, node):
                yield Finding(node, catalogue.DOTTED_METADATA)
    for node in project.index.strings.get("video.output_frames_per_second", ()):
        yield Finding(node, catalogue.OUTPUT_FRAME_RATE)


def fix(plan: Plan) -> None:
    """Rename the keys where they are set and where they are read."""
    project = plan.project
    for key, new in _KEYS.items():
        uses = {node: _use_of(project, node) for node in project.index.strings.get(key, ())}
        reads = [node for node, use in uses.items() if use]
        for node, use in uses.items():
            holder = project.parent(node)
            if isinstance(holder, ast.Dict) and any(is_constant(k, new) for k in holder.keys):
                continue
            if use or _is_declared(project, node):
                plan.change([plan.edit.sub(node, key, new)], use)
            elif isinstance(holder, ast.Dict) and any(
                project.calls.are_connected(node, read) for read in reads
            ):
                plan.join(node, *reads)
                plan.leave(node, "This dict may become an env's metadata, or may not.")
            elif (
                not isinstance(holder, ast.Dict)
                and last_name(_looked_in(project, node)) != "metadata"
            ):
                plan.leave(node, "This key may be looked up in an env's metadata, or may not.")
    for cls in project.envs.env_classes():
        variable = cls.scope.variables.get("metadata")
        for binding in variable.bindings if variable else ():
            if isinstance(project.index.assigned(binding), ast.Constant):
                plan.leave(binding, "gymnasium.make needs `metadata` to be a dict.")


def _is_declared(project: Project, node: ast.AST) -> bool:
    statement = project.index.statement_of(node)
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", statement)]
    is_in_an_env = project.calls.class_around(node) in project.envs.selves
    is_key = node in getattr(project.parent(node), "keys", ())
    return is_in_an_env and is_key and last_name(targets[0]) == "metadata"


def _looked_in(project: Project, key: ast.AST) -> ast.AST:
    parent = project.parent(key)
    if isinstance(parent, ast.Call) and isinstance(parent.func, ast.Attribute):
        return parent.func.value
    if isinstance(parent, ast.Compare):
        return parent.comparators[0]
    return parent.value if isinstance(parent, ast.Subscript) else parent


def _use_of(project: Project, key: ast.AST) -> Use | None:
    holder = _looked_in(project, key)
    if not isinstance(holder, ast.Attribute) or holder.attr != "metadata":
        return None
    if (cls := project.calls.named_class(holder.value)) in project.envs.selves and cls:
        return Use(holder, {project.envs.selves[cls]}, None)
    return project.envs.use_at.get(holder)
