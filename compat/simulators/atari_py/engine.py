"""ale-py, imported with the install command at hand, and without its banner."""

from typing import Any

from ...errors import import_extra

ale_py: Any = import_extra("ale_py", extra="atari", purpose="An Atari game")
ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
