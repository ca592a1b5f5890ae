"""Install the old releases side by side, each in a folder of its own: ``install.py FOLDER``."""

import subprocess
import sys
from pathlib import Path

# Each PettingZoo, and the gym of its day. 1.22 had moved to Gymnasium.
GYM_OF = {
    "1.8.2": "0.21.0",
    "1.11.1": "0.21.0",
    "1.14.0": "0.21.0",
    "1.18.1": "0.23.1",
    "1.21.0": "0.26.2",
    "1.22.3": "0.26.2",
}

if __name__ == "__main__":
    pins = [f"pettingzoo=={v}" for v in GYM_OF] + [f"gym=={v}" for v in set(GYM_OF.values())]
    for pin in pins:
        target = Path(sys.argv[1], pin.replace("==", "-"))
        options = ["--no-deps", "--no-build-isolation", "--ignore-requires-python", "--no-compile"]
        if not target.exists():
            pip = [sys.executable, "-m", "pip", "install", "-q", *options, "--target", target]
            subprocess.run([*pip, pin], check=True)
