"""Run the benchmarks that are named, each in a process of its own: ``run.py adapters envs``."""

import subprocess
import sys
from pathlib import Path

for name in sys.argv[1:]:
    print(f"## {name}\n", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
