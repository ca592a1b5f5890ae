"""gym's wrappers. Each behaves as the release that was active when it was made."""

from ..lazy import offer_lazily

offer_lazily(
    __name__,
    {
        "atari_preprocessing": "AtariPreprocessing",
        "autoreset": "AutoResetWrapper",
        "clip_action": "ClipAction",
        "clip_reward": "ClipReward",
        "compatibility": "EnvCompatibility",
        "dict": "FlattenDictWrapper",
        "env_checker": "PassiveEnvChecker",
        "filter_observation": "FilterObservation",
        "flatten_observation": "FlattenObservation",
        "frame_skipping": "SkipWrapper",
        "frame_stack": "FrameStack LazyFrames",
        "gray_scale_observation": "GrayScaleObservation",
        "human_rendering": "HumanRendering",
        "normalize": "NormalizeObservation NormalizeReward RunningMeanStd",
        "order_enforcing": "OrderEnforcing",
        "pixel_observation": "PixelObservationWrapper",
        "record_episode_statistics": "RecordEpisodeStatistics",
        "render_collection": "RenderCollection",
        "rescale_action": "RescaleAction",
        "resize_observation": "ResizeObservation",
        "sign_reward": "SignReward",
        "step_api_compatibility": "StepAPICompatibility",
        "time_aware_observation": "TimeAwareObservation",
        "time_limit": "TimeLimit",
        "transform_observation": "TransformObservation",
        "transform_reward": "TransformReward",
        "vector_list_info": "VectorListInfo",
    },
)
