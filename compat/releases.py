"""Releases of gym and its companions, and what set them apart. No other module compares them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import CompatTypeError, CompatValueError
from .pickling import reduce_to

if TYPE_CHECKING:
    from packaging.version import Version

# The last patch number of gym 0.0, 0.1, ... 0.26.
_LAST_PATCH = (7, 7, 12, 0, 10, 7, 0, 4, 2, 7, 11, 0, 6, 1, 0, 7, 0, 3, 3, 0, 0, 0, 0, 1, 1, 2, 2)
# The same for PettingZoo 1.4 to 1.24. Earlier ones had yet other APIs, and later ones have today's.
_LAST_PETTINGZOO_PATCH = dict(
    enumerate((2, 2, 1, 0, 2, 0, 0, 2, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 4, 1, 4), start=4)
)

_R = TypeVar("_R", bound="_AnyRelease")


@cache
def _numbers(version: str) -> tuple[int, ...]:
    """Give a version's numbers. ``Version`` would take ten times as long for this long table."""
    numbers = tuple(int(part) for part in version.split(".") if part.isdigit())
    return numbers + (0,) * (4 - len(numbers))


class _Trait:
    """True from the release ``since`` up to, and not including, ``before``."""

    def __init__(self, since: str = "0", before: str = "999") -> None:
        self._since, self._before = _numbers(since), _numbers(before)

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, release: _AnyRelease, owner: type) -> bool:
        if release is None:
            return self
        holds = self._since <= _numbers(release.version) < self._before
        vars(release)[self._name] = holds  # Later reads are plain attribute reads.
        return holds


class _AnyRelease:
    project: str

    def __init__(self, version: str) -> None:
        self.version = version

    def __repr__(self) -> str:
        return f"{self.project} {self.version}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.version == other.version

    def __hash__(self) -> int:
        return hash(self.version)

    def nearest(self: _R, releases: Iterable[_R]) -> _R:
        """Give this release if it is among them, and else the last of the nearest series."""
        own = _numbers(self.version)

        def distance(release: _R) -> tuple[bool, int, int]:
            other = _numbers(release.version)
            return other != own, abs(other[1] - own[1]), -other[2]

        return min(releases, key=distance)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduce_to(type(self).__name__, self.version)


class Release(_AnyRelease):
    """One release of gym, with a true or false attribute for each trait."""

    project = "gym"

    # What came with it
    requires_requests = _Trait(before="0.12.6")
    requires_six = _Trait(before="0.17.2")
    requires_scipy_and_pyglet = _Trait(before="0.19")
    requires_pillow = _Trait("0.18", "0.19")

    # Calling conventions
    four_value_step = _Trait(before="0.26")
    bare_reset = _Trait(before="0.26")
    seed_method = _Trait(before="0.26")
    render_mode_per_call = _Trait(before="0.26")
    render_mode_gives_lists = _Trait("0.25", "0.26")
    dotted_metadata_keys = _Trait(before="0.23")
    reset_takes_seed = _Trait(since="0.22")
    envs_have_render_mode = _Trait(since="0.25")
    public_methods_call_hooks = _Trait(before="0.9.6")
    truncation_key = _Trait(since="0.12.2")
    truncation_key_at_every_end = _Trait(since="0.25.2")

    # Base classes
    goal_envs = _Trait("0.10", "0.22")
    spaces_default_to_none = _Trait(before="0.22")
    wrappers_call_hooks = _Trait(before="0.12.2")
    wrappers_forward_attributes = _Trait(since="0.12.1")
    wrappers_copy_spaces = _Trait(before="0.21")
    wrappers_default_to_human = _Trait(before="0.24")
    wrappers_share_generator = _Trait(since="0.24.1")
    wrappers_convert_steps = _Trait("0.25", "0.26")
    monitor_closes_its_env = _Trait(since="0.12")

    # The registry
    has_pixel_test_envs = _Trait("0.9.6", "0.22")
    limit_tag_is_ignored = _Trait("0.12.2", "0.16")
    envs_get_a_spec_of_their_own = _Trait(since="0.17.2")
    make_connects_hooks = _Trait("0.9.6", "0.20")
    ids_can_be_overridden = _Trait(since="0.20")
    specs_add_wrappers = _Trait(since="0.21")
    loads_env_plugins = _Trait(since="0.20")
    ids_may_lack_versions = _Trait(since="0.22")
    make_always_enforces_order = _Trait(since="0.22")
    make_takes_options = _Trait(since="0.24")

    # Box2D
    box2d_resets_on_construction = _Trait(before="0.21")
    box2d_variants_are_arguments = _Trait(since="0.22")
    box2d_declares_bounds = _Trait(since="0.24")
    lander_has_wind = _Trait(since="0.24")
    walker_v3 = _Trait(since="0.15.6")
    racing_window_is_smaller = _Trait(since="0.12.1")
    racing_v1 = _Trait(since="0.22")
    racing_has_variants = _Trait(since="0.24")
    racing_v2 = _Trait(since="0.25")
    racing_repaints_visited_tiles = _Trait(since="0.26.1")

    # Atari
    atari_is_built_in = _Trait(before="0.20")
    atari_needs_ale_py_075 = _Trait(since="0.24")
    atari_needs_ale_py_08 = _Trait(since="0.26")

    # MuJoCo
    mujoco_steps_with_a_sample = _Trait(since="0.12.6")
    mujoco_takes_tracking_flag = _Trait("0.12.1", "0.15")
    mujoco_has_track_camera = _Trait(since="0.12.1")
    mujoco_defaults_to_new_bindings = _Trait(since="0.24")
    mujoco_is_told_its_spaces = _Trait(since="0.25")
    fetch_puck_starts_low = _Trait(before="0.12.5")
    fetch_reach_has_one_range = _Trait(before="0.17.2")
    humanoid_hips_are_symmetric = _Trait(since="0.12.1")
    humanoid_speed_is_per_step = _Trait(since="0.12.2")
    reacher_goal_is_within_reach = _Trait(since="0.12.1")
    inverted_pendulum_limits_control = _Trait(since="0.24")
    swimmer_joints_are_renamed = _Trait(since="0.26")

    # Random streams
    hashed_seeding = _Trait(before="0.22")
    generator_has_old_methods = _Trait(before="0.26")
    spaces_share_one_generator = _Trait(before="0.11")
    spaces_take_raw_seeds = _Trait(before="0.12.2")
    spaces_seed_on_construction = _Trait("0.12.2", "0.17.3")
    children_share_one_seed = _Trait(before="0.20")
    child_seeds_are_31_bit = _Trait(since="0.25.2")
    seed_lists_every_descendant = _Trait(since="0.26")

    # Box
    box_defaults_to_float64 = _Trait(before="0.9.6")
    box_guesses_uint8 = _Trait("0.9.6", "0.12.1")
    box_keeps_scalar_bounds = _Trait(before="0.12.1")
    box_top_wraps_round = _Trait(before="0.11")
    box_mirrors_upper_bound = _Trait("0.13.1", "0.15.5")
    box_floors_signed_samples = _Trait(since="0.15.4")
    box_checks_dtype = _Trait(since="0.20")
    box_clamps_infinite_integers = _Trait(since="0.22")
    box_notes_bounds_before_casting = _Trait(since="0.23")
    box_repr_is_shape = _Trait(before="0.17.3")
    box_repr_is_extremes = _Trait("0.17.3", "0.19")
    box_repr_is_shortened = _Trait(since="0.22")

    # The other spaces
    sizes_become_ints = _Trait(since="0.22")
    discrete_contains_unsigned = _Trait(since="0.15.5")
    multi_discrete_takes_ranges = _Trait(before="0.9.6")
    multi_discrete_is_int8 = _Trait("0.9.6", "0.10.10")
    multi_discrete_is_uint32 = _Trait("0.10.10", "0.12.1")
    multi_discrete_checks_sign = _Trait(since="0.10.6")
    multi_discrete_checks_shape = _Trait(since="0.15.4")
    multi_binary_draws_int8 = _Trait(since="0.12.1")
    multi_binary_checks_shape = _Trait(since="0.17.3")
    multi_binary_mask_multiplies = _Trait(before="0.26")
    tuple_keeps_its_argument = _Trait(before="0.22")
    tuple_contains_arrays = _Trait(since="0.22")
    dict_sorts_ordered_dicts = _Trait(before="0.10.6")
    dict_sorts_keywords = _Trait(before="0.26")
    dict_repr_is_spaced = _Trait(since="0.24")
    dict_repr_quotes_keys = _Trait(since="0.25.2")
    dict_reads_json_in_order = _Trait(since="0.26")
    text_may_be_empty = _Trait(before="0.26")

    # Flattening
    flatten_follows_space_order = _Trait(since="0.15.6")
    has_flatten_space = _Trait(since="0.17.2")
    unflatten_gives_ordered_dicts = _Trait(since="0.17.2")
    flatten_keeps_dtype = _Trait(since="0.18")
    multi_discrete_flattens_one_hot = _Trait(since="0.20")
    flatten_counts_from_start = _Trait(since="0.23")

    # Wrappers
    has_monitor = _Trait(before="0.23")
    has_flatten_dict_wrapper = _Trait("0.10", "0.15.4")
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

    # Built-in envs: conventions
    envs_step_in_five_values = _Trait(since="0.25")
    envs_reset_on_construction = _Trait(before="0.21")
    envs_draw_with_pygame = _Trait(since="0.22")
    entry_points_name_modules = _Trait(since="0.24")

    # Classic control
    float64_observations = _Trait(before="0.20")
    resets_take_bounds = _Trait(since="0.25")
    cartpole_chooses_integrator = _Trait(since="0.10.6")
    cartpole_squares_by_power = _Trait(since="0.17.2")
    cartpole_counts_beyond_terminated = _Trait(since="0.25")
    car_resets_on_construction = _Trait(before="0.12.1")
    car_has_force_and_gravity = _Trait(since="0.12.1")
    cars_have_goal_velocity = _Trait(since="0.14")
    cars_have_float32_bounds = _Trait(since="0.17")
    cars_start_anywhere = _Trait("0.25", "0.25.1")
    continuous_car_reads_action_bounds = _Trait(since="0.17.2")
    pendulum_has_gravity = _Trait(since="0.13")
    pendulum_has_mass_and_length = _Trait(since="0.15.4")
    pendulum_v1 = _Trait(since="0.21")
    acrobot_has_threshold = _Trait(since="0.12.1")
    rk4_passes_time = _Trait(before="0.20")

    # Toy text
    toy_text_uses_discrete_env = _Trait(before="0.22")
    discrete_env_resets_on_construction = _Trait(before="0.12")
    discrete_env_gives_ints = _Trait(since="0.17.3")
    ansi_gives_buffer = _Trait(before="0.12")
    lake_has_reward_range = _Trait(since="0.10.1")
    lake_has_lower_thresholds = _Trait(since="0.18.1")
    lake_v1 = _Trait(since="0.19")
    taxi_entry_point_names_module = _Trait(before="0.12")
    taxi_sets_passenger_down = _Trait(since="0.10.10")
    taxi_v3 = _Trait(since="0.15")
    taxi_draws_pictures = _Trait(since="0.24")
    taxi_masks_actions = _Trait(since="0.25")
    cliff_always_prints = _Trait(before="0.17.3")
    cliff_draws_pictures = _Trait(since="0.25.1")
    blackjack_rewards_are_floats = _Trait(since="0.17.2")
    blackjack_v1 = _Trait(since="0.20")
    blackjack_picks_suit_at_reset = _Trait(since="0.25")
    has_nchain = _Trait(before="0.20")

    # Vector envs
    vector_of_one_is_plain = _Trait("0.12.6", "0.14")
    vector_envs_describe_themselves = _Trait(since="0.20")
    vector_actions_are_batched = _Trait(since="0.22")
    vector_helpers_take_space_first = _Trait(since="0.22")
    vector_keeps_terminal_observation = _Trait("0.22", "0.25")
    vector_keeps_final_info = _Trait(since="0.26.2")
    vector_infos_are_dicts = _Trait(since="0.24")
    vector_steps_in_five_values = _Trait(since="0.25")
    vector_make_checks_later_envs = _Trait("0.24.1", "0.25")
    vector_make_checks_first_env = _Trait(since="0.25")
    batches_keep_discrete_start = _Trait(since="0.23")
    batches_copy_generators = _Trait(since="0.24")


class PettingZooRelease(_AnyRelease):
    """One release of PettingZoo, with a true or false attribute for each trait."""

    project = "PettingZoo"

    # Calling conventions, under the names that gym's have
    four_value_step = _Trait(before="1.21")
    bare_reset = _Trait(before="1.23")
    seed_method = _Trait(before="1.23")
    render_mode_per_call = _Trait(before="1.22")
    dotted_metadata_keys = _Trait(before="1.17")

    agents_stay_for_a_step = _Trait(before="1.12")
    spaces_are_dicts = _Trait(before="1.12")
    spaces_come_from_gym = _Trait(before="1.22")
    conversion_asks_metadata = _Trait(since="1.15")
    parallel_wrappers_have_generator = _Trait("1.18", "1.24")
    has_magent = _Trait(before="1.22.1")
    has_mpe = _Trait(before="1.26")
    mpe_v3 = _Trait(since="1.23")
    supersuit_marks_agents_with_one = _Trait(before="1.19")
    needs_gym_024 = _Trait(since="1.20")
    needs_gym_026 = _Trait(since="1.21")
    reset_takes_seed = _Trait(since="1.18")

    def works_with_supersuit(self, version: str) -> bool:
        """Say whether a release of SuperSuit makes the calls that this PettingZoo takes."""
        since = {"3.4": self.reset_takes_seed, "3.6": not self.four_value_step}
        since |= {"3.7": not self.spaces_come_from_gym, "3.8": not self.bare_reset}
        return all((_numbers(version) >= _numbers(first)) == since[first] for first in since)


class AlePyRelease(_AnyRelease):
    """One release of ale-py, which supplied the Atari envs from gym 0.20."""

    project = "ale-py"

    hashed_seeding = _Trait(before="0.7.5")
    done_comes_late = _Trait(before="0.8")
    lives_come_late = _Trait(before="0.7.4")
    chopper_can_miss_its_end = _Trait(before="0.7.4")
    dotted_metadata_keys = _Trait(before="0.7.5")
    v5_has_all_actions = _Trait(before="0.7.4")
    info_counts_frames = _Trait(since="0.7.4")
    info_has_picture = _Trait(before="0.8")
    episodes_are_cut_by_frames = _Trait(since="0.8")


class MujocoPyRelease(_AnyRelease):
    """One release of mujoco-py. Its first two numbers are those of the MuJoCo within."""

    project = "mujoco-py"

    computes_contact_forces = _Trait(before="2")
    was_compared = _Trait(since="2.1")


def full_version(text: str) -> Version:
    """Read a version in any spelling that pip takes."""
    from packaging.version import Version  # It is slow to import, and most runs need none.

    return Version(text)


def _parts_of(text: object, project: str) -> tuple[int, ...]:
    """Read a release of ``project`` as a user wrote it."""
    if not isinstance(text, str):
        raise CompatTypeError(
            f"A {project} release is a string, not the {type(text).__name__} {text!r}. "
            "Put it in quotes: as numbers, 0.20 and 0.2 are the same."
        )
    if all(part.isdecimal() for part in text.split(".")):
        return tuple(map(int, text.split(".")))
    try:
        return full_version(text).release
    except ValueError:
        raise CompatValueError(
            f"{text!r} is not a {project} release. Give the version number alone, "
            "with two or three parts."
        ) from None


def gym_release(text: object) -> Release:
    """Give the release that ``text`` names; "0.17" is the last 0.17.x."""
    return _known_gym_release(_parts_of(text, "gym"))


@cache
def _known_gym_release(parts: tuple[int, ...]) -> Release:
    if len(parts) in (2, 3) and parts[0] == 0 and parts[1] < len(_LAST_PATCH):
        last = _LAST_PATCH[parts[1]]
        patch = parts[2] if len(parts) == 3 else last
        if patch <= last:
            return Release(f"0.{parts[1]}.{patch}")
    raise CompatValueError(
        f"gym had no release {'.'.join(map(str, parts))}; its last was 0.26.2. "
        'Name the one that the code was written for, such as "0.21" or "0.17.3".'
    )


DEFAULT_GYM = gym_release("0.21")


def every_gym_release() -> list[Release]:
    """List the releases, oldest first."""
    patches = enumerate(_LAST_PATCH)
    return [Release(f"0.{minor}.{n}") for minor, last in patches for n in range(last + 1)]


def last_gym_releases() -> list[Release]:
    """List the last release of each series from 0.9, oldest first."""
    return [gym_release(f"0.{minor}") for minor in range(9, len(_LAST_PATCH))]


def pettingzoo_release(text: object) -> PettingZooRelease:
    """Give the release that ``text`` names; "1.18" is the last 1.18.x."""
    parts = _parts_of(text, "PettingZoo")
    if len(parts) in (2, 3) and parts[:2] >= (1, min(_LAST_PETTINGZOO_PATCH)):
        last = _LAST_PETTINGZOO_PATCH.get(parts[1]) if parts[0] == 1 else None
        patch = parts[2] if len(parts) == 3 else last or 0
        if last is None or patch <= last:
            return PettingZooRelease(f"{parts[0]}.{parts[1]}.{patch}")
    raise CompatValueError(
        f"{text} is not a release of PettingZoo that is served; those start at 1.4. "
        'Name the one that the code was written for, such as "1.18" or "1.11.1".'
    )


DEFAULT_PETTINGZOO = pettingzoo_release("1.18")


def every_old_pettingzoo_release() -> list[PettingZooRelease]:
    """List the releases up to the first series with today's API, oldest first."""
    patches = _LAST_PETTINGZOO_PATCH.items()
    return [PettingZooRelease(f"1.{minor}.{n}") for minor, last in patches for n in range(last + 1)]


def can_stand_on_pettingzoo(installed: str) -> bool:
    """Say whether an installed PettingZoo has today's API, which the stand-in is written over."""
    return full_version(installed) >= full_version("1.24.3")


def supersuit_for(pettingzoo: PettingZooRelease) -> str:
    """Give the range of the releases of SuperSuit that were written for one of PettingZoo."""
    # Each PettingZoo that changed what SuperSuit calls, with the first SuperSuit to follow it.
    firsts = {"0": "0", "1.12": "3.3", "1.15": "3.3.3", "1.16": "3.3.4", "1.18": "3.4"}
    firsts |= {
        "1.19": "3.5",
        "1.21": "3.6",
        "1.22": "3.7",
        "1.23": "3.8",
        "1.24": "3.9",
        "99": "99",
    }
    era = sum(_numbers(first) <= _numbers(pettingzoo.version) for first in firsts)
    lowest, beyond = list(firsts.values())[era - 1 : era + 1]
    return f">={lowest},<{beyond}"


def default_gym_beside(pettingzoo: PettingZooRelease | None) -> Release:
    """Give the default release of gym, or the oldest that this PettingZoo ran on."""
    if pettingzoo is None or not (pettingzoo.needs_gym_024 and pettingzoo.spaces_come_from_gym):
        return DEFAULT_GYM
    return gym_release("0.26" if pettingzoo.needs_gym_026 else "0.24")
