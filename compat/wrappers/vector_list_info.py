"""gym's VectorListInfo."""

from __future__ import annotations

from typing import Any

from ..conventions.infos import keys_of_env
from ..core import Wrapper
from .guards import require
from .step_conversion import inner_step, outer_step


class VectorListInfo(Wrapper):
    """Turns a vector env's dict of arrays into a list, with a dict for each env."""

    def __init__(self, env: Any, new_step_api: bool = False) -> None:
        require(
            getattr(env, "is_vector_env", False),
            f"VectorListInfo needs a vector env, and {env} is not one. Leave this wrapper out.",
        )
        super().__init__(env, new_step_api)

    def reset(self, **kwargs: Any) -> Any:
        """Reset the envs within."""
        result = self.env.reset(**kwargs)
        if kwargs.get("return_info") or not self._gym_release.bare_reset:
            return result[0], self._convert_info_to_list(result[1])
        return result

    def step(self, action: Any) -> Any:
        """Step the envs within."""
        *values, infos = inner_step(self, action, is_vector=True)
        return outer_step(self, (*values, self._convert_info_to_list(infos)), is_vector=True)

    def _convert_info_to_list(self, infos: dict[str, Any]) -> list[dict[str, Any]]:
        # gym put the episode's statistics first.
        return [
            {
                key: _row(infos[key], index)
                for key in sorted(keys_of_env(infos, index), key=lambda key: key != "episode")
                if not key.startswith("_")
            }
            for index in range(self.env.num_envs)
        ]


def _row(column: Any, index: int) -> Any:
    if isinstance(column, dict):
        return {name: _row(inner, index) for name, inner in column.items()}
    return column[index]
