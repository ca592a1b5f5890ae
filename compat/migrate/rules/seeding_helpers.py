"""gym's seeding helpers become ``compat``'s, which keep the release's stream.

These are ``hash_seed``, ``create_seed`` and, up to gym 0.21, ``np_random``. With ``--to
gymnasium``, the code gets Gymnasium's ``np_random``, and so other random numbers.
"""

from __future__ import annotations

from collections.abc import Iterator

from ...deprecations import catalogue
from ..gym_names import SEEDERS, SEEDING_HELPERS
from ..plan import Plan, Stage
from ..project import Finding, Project

STAGE = Stage.NAMES
_HASH_SEED = """\
def hash_seed(seed, max_bytes=8):
    digest = hashlib.sha512(str(seed).encode()).digest()
    return int.from_bytes(digest[:max_bytes], "little")"""


def find(project: Project) -> Iterator[Finding]:
    """Find the helpers that Gymnasium lacks."""
    for name in SEEDING_HELPERS:
        for node in project.symbols.references.get(f"gym.utils.seeding.{name}", ()):
            yield Finding(node, catalogue.SEEDING_HELPER)


def fix(plan: Plan) -> None:
    """Tell ``np_random`` its release, or do without ``compat``. Names move with the imports."""
    project = plan.project
    for name in SEEDERS if plan.settings.keeps_old_streams else ():
        for node in project.symbols.references.get(name, ()):
            if call := project.index.call_of(node):
                plan.change([plan.edit.append(call, f'gym="{project.release.version}"')])
            else:
                plan.leave(node, "np_random is handed on, so it cannot be told its release.")
    hashers = project.symbols.references.get("gym.utils.seeding.hash_seed", ())
    for node in hashers if plan.settings.is_for_gymnasium else ():
        if (call := project.index.call_of(node)) and call.args:
            plan.define(node, "import hashlib", "hash_seed")
            plan.define(node, _HASH_SEED, "hash_seed")
            plan.change([plan.edit.replace(node, "hash_seed")])
            plan.settled.add(node)
