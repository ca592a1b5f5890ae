"""``python -m gymcompat`` is the ``gym-compat`` command."""

import sys

from .cli import main

sys.exit(main())
