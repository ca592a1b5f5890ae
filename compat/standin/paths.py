"""The map from gym's import paths to this library's modules.

A path that any release had is served under all, unless using it there would do nothing.
"""

from __future__ import annotations

from ..deprecations import catalogue
from ..envs import families

_WRAPPER_MODULES = """
    atari_preprocessing autoreset clip_action clip_reward compatibility dict env_checker
    filter_observation flatten_observation frame_skipping frame_stack gray_scale_observation
    human_rendering normalize order_enforcing pixel_observation record_episode_statistics
    render_collection rescale_action resize_observation sign_reward step_api_compatibility
    time_aware_observation time_limit transform_observation transform_reward vector_list_info
"""
_CLASSIC = "acrobot cartpole continuous_mountain_car mountain_car pendulum utils"
_TOY_TEXT = "blackjack cliffwalking discrete frozen_lake nchain taxi utils"
_UTILITIES = "closer colorize env_checker json_utils reraise"
_SPACES = "box dict dict_space discrete graph multi_binary multi_discrete sequence space text tuple"

# These paths are our module itself, so that changing one of its globals has its effect.
SAME_MODULE = {
    "gym.error": "gym_errors",
    "gym.logger": "standin.utils.logger",
    "gym.spaces.utils": "spaces.utils",
    "gym.utils.atomic_write": "files",
    "gym.utils.ezpickle": "envs.ezpickle",
    "gym.utils.passive_env_checker": "wrappers.passive_env_checker",
    "gym.utils.renderer": "envs.renderer",
    "gym.utils.step_api_compatibility": "wrappers.step_conversion",
    "gym.envs.classic_control.rendering": "display.rendering",
    **{f"gym.utils.{name}": f"standin.utils.{name}" for name in _UTILITIES.split()},
    **{f"gym.wrappers.{name}": f"wrappers.{name}" for name in _WRAPPER_MODULES.split()},
    **{f"gym.envs.classic_control.{n}": f"envs.classic_control.{n}" for n in _CLASSIC.split()},
    **{f"gym.envs.unittest.{n}": f"envs.unittest.{n}" for n in ("cube_crash", "memorize_digits")},
    **{f"gym.envs.toy_text.{name}": f"envs.toy_text.{name}" for name in _TOY_TEXT.split()},
}

_BASES = "core:Env Wrapper ActionWrapper ObservationWrapper RewardWrapper GoalEnv"
_REGISTRY = "standin.registration:make register registry spec"
_FLATTENING = "spaces.utils:flatdim flatten flatten_space unflatten"
_SCHEDULE = "recording.events:capped_cubic_video_schedule"
_MONITOR = (
    "recording.monitor:Monitor disable_videos",
    "recording.monitor_files.results:collapse_env_infos load_results merge_stats_files",
    "recording.monitor_files.folder:FILE_PREFIX MANIFEST_PREFIX clear_monitor_files "
    "detect_monitor_files "
    "detect_training_manifests",
    _SCHEDULE,
)
_VIDEO = (
    "recording.video_recorder:VideoRecorder",
    "recording.video.encoders:ImageEncoder TextEncoder",
    "standin.misc_names:touch",
)
_STATS = ("recording.monitor_files.stats:StatsRecorder",)
_ALL_SPACES = ("spaces", "spaces.graph:GraphInstance")
_VECTOR_BASES = "vector.vector_env:VectorEnv VectorEnvWrapper"
_VECTOR_UTILITIES = {
    "misc": ("vector.transport:CloudpickleWrapper clear_mpi_env_vars",),
    "numpy_utils": ("vector.arrays:concatenate create_empty_array",),
    "shared_memory": (
        "vector.shared_memory:create_shared_memory read_from_shared_memory write_to_shared_memory",
    ),
    "spaces": (
        "vector.batched_spaces:batch_space iterate",
        "vector.dispatch:BaseGymSpaces _BaseGymSpaces",
    ),
}
_VECTOR_HELPERS = tuple(source for sources in _VECTOR_UTILITIES.values() for source in sources)
_SYNC = "vector.sync_vector_env:SyncVectorEnv"
_ASYNC = "vector.async_vector_env:AsyncVectorEnv"

# These are put together from "module:names", or from all the public names of "module".
ASSEMBLED: dict[str, tuple[str, ...]] = {
    "gym": (_BASES, _REGISTRY, "spaces:Space", "standin.misc_names:undo_logger_setup"),
    "gym.version": ("standin.misc_names:VERSION",),
    "gym.core": (
        _BASES,
        "spaces:Space",
        "standin.misc_names:ActType ObsType RenderFrame env_closer",
    ),
    "gym.spaces": (*_ALL_SPACES, _FLATTENING),
    **{f"gym.spaces.{name}": _ALL_SPACES for name in (*_SPACES.split(), "tuple_space")},
    "gym.spaces.box": (*_ALL_SPACES, "spaces.box:get_inf get_precision is_float_integer"),
    "gym.spaces.prng": ("standin.prng:np_random seed",),
    "gym.utils": ("standin.utils.colorize:colorize", "envs.ezpickle:EzPickle"),
    "gym.utils.seeding": (
        "seeding:create_seed hash_seed np_random _bigint_from_bytes _int_list_from_bigint",
        "standin.misc_names:RandomNumberGenerator RNG _seed",
    ),
    "gym.utils.play": (
        "standin.utils.play:MissingKeysToAction PlayableGame display_arr play",
        "recording.plots:PlayPlot",
    ),
    "gym.utils.save_video": ("recording.save_video:save_video", _SCHEDULE),
    "gym.envs": (_REGISTRY,),
    "gym.envs.registration": (
        f"{_REGISTRY} find_highest_version load_env_plugins namespace",
        "registry:EnvRegistry EnvSpec EnvSpecTree",
        "standin.misc_names:env_id_re error logger",
        "registry.ids:ENV_ID_RE get_env_id load parse_env_id",
    ),
    "gym.envs.classic_control": ("envs.classic_control",),
    "gym.envs.toy_text": ("envs.toy_text",),
    "gym.envs.unittest": ("envs.unittest",),
    **families.PATHS,
    "gym.vector": (_VECTOR_BASES, _SYNC, _ASYNC, "vector.making:make"),
    "gym.vector.vector_env": (_VECTOR_BASES, *_VECTOR_HELPERS),
    "gym.vector.sync_vector_env": (_SYNC, _VECTOR_BASES, *_VECTOR_HELPERS),
    "gym.vector.async_vector_env": (
        f"{_ASYNC} AsyncState",
        "vector.env_worker:_worker _worker_shared_memory",
        "gym_errors:AlreadyPendingCallError ClosedEnvironmentError CustomSpaceError",
        "gym_errors:NoAsyncCallError",
        _VECTOR_BASES,
        *_VECTOR_HELPERS,
    ),
    "gym.vector.utils": _VECTOR_HELPERS,
    **{f"gym.vector.utils.{name}": sources for name, sources in _VECTOR_UTILITIES.items()},
    "gym.wrappers": (
        "wrappers",
        "recording.monitor:Monitor",
        "recording.record_video:RecordVideo",
        _SCHEDULE,
    ),
    "gym.wrappers.monitor": _MONITOR,
    "gym.wrappers.record_video": ("recording.record_video:RecordVideo", _SCHEDULE),
    # Up to gym 0.9.5 the recorders were in gym.monitoring, and Monitor in gym.wrappers.monitoring.
    "gym.wrappers.monitoring": _MONITOR,
    "gym.monitoring": (*_MONITOR, *_VIDEO, *_STATS),
    **{f"gym.{p}monitoring.video_recorder": _VIDEO for p in ("", "wrappers.")},
    **{f"gym.{p}monitoring.stats_recorder": _STATS for p in ("", "wrappers.")},
}

# Paths that are refused, with what to do instead.
ABSENT = {
    **families.REFUSED,
    "gym.scoreboard": "served a website that closed in 2017. Remove its use.",
}

# What to warn of when a name or a module is reached through gym.
WARNED_NAMES = {
    **dict.fromkeys(["Monitor", "load_results", "VideoRecorder"], catalogue.GYM_RECORDER),
    **dict.fromkeys(
        ["create_seed", "hash_seed", "_seed", "_bigint_from_bytes", "_int_list_from_bigint"],
        catalogue.SEEDING_HELPER,
    ),
    "GoalEnv": catalogue.GOAL_ENV,
}
WARNED_MODULES = {"gym.envs.classic_control.rendering": catalogue.VIEWER}
