"""Which wrappers ``gym.wrappers`` exported in each release."""

from __future__ import annotations

from ..config import chosen_gym
from ..releases import Release

_BY_TRAIT = {
    "has_skip_wrapper": ["SkipWrapper"],
    "has_flatten_dict_wrapper": ["FlattenDictWrapper"],
    "has_reward_clippers": ["ClipReward", "SignReward"],
    "has_atari_preprocessing": ["AtariPreprocessing"],
    "has_clip_action": ["ClipAction", "ResizeObservation"],
    "has_filter_observation": ["FilterObservation"],
    "has_frame_stack": [
        "FlattenObservation",
        "FrameStack",
        "GrayScaleObservation",
        "LazyFrames",
        "TransformReward",
    ],
    "has_rescale_action": ["RecordEpisodeStatistics", "RescaleAction", "TransformObservation"],
    "has_time_aware_observation": ["TimeAwareObservation"],
    "has_normalizers": ["NormalizeObservation", "NormalizeReward"],
    "exports_order_enforcing": ["OrderEnforcing"],
    "has_auto_reset": ["AutoResetWrapper", "VectorListInfo"],
    "has_human_rendering": ["HumanRendering", "StepAPICompatibility"],
    "has_render_collection": ["RenderCollection"],
}


def names_in(release: str | Release) -> list[str]:
    """List the names from this package that ``gym.wrappers`` had. The recorders are not here."""
    release = chosen_gym(release)
    held = (names for trait, names in _BY_TRAIT.items() if getattr(release, trait))
    return sorted(["TimeLimit", *(name for names in held for name in names)])
