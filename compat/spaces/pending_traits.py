"""Traits of the wrappers and utilities, attached to ``Release`` on import."""

from __future__ import annotations

from ..releases import Release, _Trait


class _Pending:
    # Flattening
    flatten_follows_space_order = _Trait(since="0.15.6")
    has_flatten_space = _Trait(since="0.17.2")
    unflatten_gives_ordered_dicts = _Trait(since="0.17.2")
    flatten_keeps_dtype = _Trait(since="0.18")
    multi_discrete_flattens_one_hot = _Trait(since="0.20")
    flatten_counts_from_start = _Trait(since="0.23")

    # Which names gym.wrappers had
    has_skip_wrapper = _Trait(before="0.9.6")
    has_flatten_dict_wrapper = _Trait("0.10", "0.15.4")
    has_reward_clippers = _Trait("0.12.2", "0.15")
    has_atari_preprocessing = _Trait(since="0.12.2")
    has_clip_action = _Trait(since="0.12.6")
    has_filter_observation = _Trait(since="0.14")
    has_frame_stack = _Trait(since="0.15")
    has_rescale_action = _Trait(since="0.15.4")
    has_time_aware_observation = _Trait(since="0.18")
    has_normalizers = _Trait(since="0.20")
    exports_order_enforcing = _Trait(since="0.22")
    has_auto_reset = _Trait(since="0.24")
    has_human_rendering = _Trait(since="0.25")
    has_render_collection = _Trait(since="0.26")

    # Wrappers
    time_limit_counts_seconds = _Trait(before="0.12.2")
    time_limit_needs_plain_false = _Trait("0.25.2", "0.26")
    render_needs_reset = _Trait(since="0.24")
    auto_reset_says_final = _Trait(since="0.25")
    dict_wrapper_nests = _Trait(since="0.14")
    flatten_observation_only_ravels = _Trait(before="0.15.4")
    rescale_bounds_are_a_and_b = _Trait(before="0.20")
    lazy_frames_compare_as_arrays = _Trait(since="0.17.2")
    lazy_frames_index_one_frame = _Trait(since="0.17.3")
    frame_stack_calls_observation = _Trait(since="0.20")
    frame_stack_passes_none = _Trait(since="0.24")
    statistics_are_arrays = _Trait(since="0.19")
    statistics_use_perf_counter = _Trait(since="0.20")
    statistics_give_info_tuples = _Trait("0.22", "0.24")
    statistics_fill_info_dicts = _Trait(since="0.24")
    time_aware_says_if_vector = _Trait(since="0.25")
    pixel_wrapper_resets = _Trait(since="0.24")
    pixel_wrapper_keeps_history = _Trait(since="0.25.1")
    pixel_wrapper_has_fallback_mode = _Trait(since="0.25.1")
    atari_fires_on_reset = _Trait(before="0.15.4")
    atari_refuses_double_skip = _Trait(since="0.15.4")
    atari_last_frame_comes_first = _Trait(since="0.17.2")
    atari_takes_newaxis = _Trait(since="0.17.3")
    atari_lost_life_is_game_over = _Trait(since="0.24")
    atari_looks_up_emulator = _Trait(since="0.26.2")

    # Checkers and the logger
    checker_steps_before_reset = _Trait("0.21", "0.24")
    checker_resets_when_done = _Trait(since="0.24")
    checker_asks_for_info = _Trait("0.24", "0.26")
    checker_has_passive_part = _Trait(since="0.24.1")
    checker_is_strict = _Trait(before="0.25")
    checker_has_tolerance = _Trait(since="0.26")
    logger_debugs_at_info = _Trait(before="0.10.6")
    logger_prints_warnings = _Trait(before="0.10.10")
    logger_uses_stderr = _Trait(since="0.21")


for _name, _trait in vars(_Pending).items():
    if isinstance(_trait, _Trait):
        setattr(Release, _name, _trait)
