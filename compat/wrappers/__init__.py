"""gym's wrappers. Each behaves as the release that was active when it was made."""

from .atari_preprocessing import AtariPreprocessing
from .autoreset import AutoResetWrapper
from .clip_action import ClipAction
from .clip_reward import ClipReward
from .compatibility import EnvCompatibility
from .dict import FlattenDictWrapper
from .env_checker import PassiveEnvChecker
from .filter_observation import FilterObservation
from .flatten_observation import FlattenObservation
from .frame_skipping import SkipWrapper
from .frame_stack import FrameStack, LazyFrames
from .gray_scale_observation import GrayScaleObservation
from .human_rendering import HumanRendering
from .normalize import NormalizeObservation, NormalizeReward, RunningMeanStd
from .order_enforcing import OrderEnforcing
from .pixel_observation import PixelObservationWrapper
from .record_episode_statistics import RecordEpisodeStatistics
from .render_collection import RenderCollection
from .rescale_action import RescaleAction
from .resize_observation import ResizeObservation
from .sign_reward import SignReward
from .step_api_compatibility import StepAPICompatibility
from .time_aware_observation import TimeAwareObservation
from .time_limit import TimeLimit
from .transform_observation import TransformObservation
from .transform_reward import TransformReward
from .vector_list_info import VectorListInfo

__all__ = [
    "AtariPreprocessing",
    "AutoResetWrapper",
    "ClipAction",
    "ClipReward",
    "EnvCompatibility",
    "FilterObservation",
    "FlattenDictWrapper",
    "FlattenObservation",
    "FrameStack",
    "GrayScaleObservation",
    "HumanRendering",
    "LazyFrames",
    "NormalizeObservation",
    "NormalizeReward",
    "OrderEnforcing",
    "PassiveEnvChecker",
    "PixelObservationWrapper",
    "RecordEpisodeStatistics",
    "RenderCollection",
    "RescaleAction",
    "ResizeObservation",
    "RunningMeanStd",
    "SignReward",
    "SkipWrapper",
    "StepAPICompatibility",
    "TimeAwareObservation",
    "TimeLimit",
    "TransformObservation",
    "TransformReward",
    "VectorListInfo",
]
