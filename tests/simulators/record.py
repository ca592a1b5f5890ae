"""Write tests/simulators/recorded from the real old stacks: `python record.py FOLDER`.

The stacks are installed in FOLDER. The old CarRacing needs a display, such as xvfb-run's.
"""

import json
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "support"))

if __name__ == "__main__":
    from old_stacks import run_real
    from simulator_checks import RECORDED

    for stack, jobs in RECORDED.items():
        results = run_real(stack, jobs, Path(sys.argv[1]).absolute())
        lines = (f"{json.dumps(name)}: {json.dumps(result)}" for name, result in results.items())
        (HERE / "recorded" / f"{stack}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
