"""The rules, one in each module.

A rule has ``find(project)``, which yields legacy uses for ``check``, or ``fix(plan)``, which
proposes edits and raises objections, or both. Modules with an underscore are what rules share.
"""

from __future__ import annotations

from types import ModuleType

from . import (
    attributes,
    bootstrap_masks,
    collections_abc,
    discrete_ints,
    escapes,
    game_calls,
    game_names,
    generators,
    hooks,
    ids,
    imports,
    logger,
    lookups,
    making,
    metadata,
    numpy_aliases,
    reflection,
    registration,
    removed_libraries,
    render_calls,
    render_methods,
    reset_calls,
    reset_methods,
    resources,
    seed_calls,
    seeding_helpers,
    spaces,
    step_calls,
    step_methods,
    step_results,
    subclasses,
    time_limits,
    truncation_key,
    unset,
    views,
    wrappers,
)

# A rule may read what those before it decided.
RULES: tuple[ModuleType, ...] = (
    # Which envs can be Gymnasium's own.
    ids,
    step_results,
    attributes,
    # What stands in the way.
    escapes,
    lookups,
    reflection,
    subclasses,
    spaces,
    time_limits,
    truncation_key,
    unset,
    views,
    # The conventions, for callers and then for classes.
    step_calls,
    seed_calls,
    reset_calls,
    render_calls,
    game_calls,
    generators,
    discrete_ints,
    hooks,
    step_methods,
    reset_methods,
    render_methods,
    metadata,
    bootstrap_masks,
    # Names. By now it is known where the boundaries are.
    wrappers,
    registration,
    seeding_helpers,
    logger,
    game_names,
    making,
    imports,
    # What other libraries removed.
    numpy_aliases,
    collections_abc,
    resources,
    removed_libraries,
)
