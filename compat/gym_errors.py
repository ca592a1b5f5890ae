"""The exceptions of ``gym.error``, from every release."""

from __future__ import annotations

from typing import Any

from .errors import CompatError
from .errors import DependencyNotInstalled as DependencyNotInstalled
from .errors import ResetNeeded as ResetNeeded

Error = CompatError


class Unregistered(Error):
    """The registry has no such entry."""


class UnregisteredEnv(Unregistered):
    """The registry has no such env."""


class NamespaceNotFound(UnregisteredEnv):
    """No env is registered in the namespace."""


class NameNotFound(UnregisteredEnv):
    """No env is registered under the name."""


class VersionNotFound(UnregisteredEnv):
    """The env is registered, but not in this version."""


class UnregisteredBenchmark(Unregistered):
    """The registry has no such benchmark."""


class DeprecatedEnv(Error):
    """Another version has replaced this one."""


class RegistrationError(Error):
    """The env cannot be registered as given."""


class UnseedableEnv(Error):
    """The env cannot be seeded."""


class UnsupportedMode(Error):
    """The env does not render in this mode."""


class ResetNotAllowed(Error):
    """The episode must end before the next reset."""


class InvalidAction(Error):
    """The action is not in the action space."""


class APIError(Error):
    """A request to gym's scoreboard service failed."""

    def __init__(
        self,
        message: str | None = None,
        http_body: Any = None,
        http_status: int | None = None,
        json_body: Any = None,
        headers: Any = None,
    ) -> None:
        super().__init__(message)
        is_encoded = isinstance(http_body, (bytes, bytearray)) and http_body
        self.http_body = http_body.decode(errors="replace") if is_encoded else http_body
        self._message, self.http_status, self.json_body = message, http_status, json_body
        self.headers = headers or {}
        self.request_id = self.headers.get("request-id")

    def __str__(self) -> str:
        prefix = "" if self.request_id is None else f"Request {self.request_id}: "
        return f"{prefix}{self._message or ''}"


class APIConnectionError(APIError):
    """The service could not be reached."""


class InvalidRequestError(APIError):
    """The service refused the parameter ``param``."""

    def __init__(self, message: str, param: Any = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(message, *args, **kwargs)
        self.param = param


class AuthenticationError(APIError):
    """The service refused the key."""


class RateLimitError(APIError):
    """The service was asked too often."""


class VideoRecorderError(Error):
    """A video could not be recorded."""


class InvalidFrame(Error):
    """A frame cannot go into the video."""


class DoubleWrapperError(Error):
    """The same wrapper was applied twice."""


class WrapAfterConfigureError(Error):
    """An env was wrapped after it had been configured."""


class RetriesExceededError(Error):
    """Every attempt failed."""


# No release derived the vector envs' exceptions from Error.
class _CallOrderError(Exception):
    def __init__(self, message: str, name: str | None = None) -> None:
        super().__init__(message)
        self.name = name


class AlreadyPendingCallError(_CallOrderError):
    """The asynchronous call ``name`` has yet to be waited for."""


class NoAsyncCallError(_CallOrderError):
    """There is no asynchronous call ``name`` to wait for."""


class ClosedEnvironmentError(Exception):
    """The vector env has been closed."""


class CustomSpaceError(Exception):
    """A vector env cannot batch or share a space of the user's."""
