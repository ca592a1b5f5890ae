"""Fail unless each tox row named on standard input ran its commands, and show how each ended."""

import json
import sys
from pathlib import Path

rows = json.loads(Path(sys.argv[1]).read_text())["testenvs"]
missed = []
for name in sys.stdin.read().split():
    commands = rows.get(name, {}).get("test", [])
    if not commands or any(command["retcode"] for command in commands):
        missed.append(name)
    else:
        # Some tools, such as mkdocs, write only to standard error.
        printed = commands[-1]["output"] or commands[-1]["err"]
        print(f"{name}:", printed.strip().rpartition("\n")[2])
if missed:
    sys.exit(f"These rows were skipped or failed: {', '.join(missed)}")
