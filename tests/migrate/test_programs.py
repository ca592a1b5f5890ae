"""Whole programs print the same under ``run`` before ``fix`` as under plain Python after it."""

import json
import re
import sys
from pathlib import Path

_, *PARTS = re.split(
    r"(?m)^=== (\w+): (\w+)\n", Path(__file__).with_name("programs.txt").read_text()
)
PROGRAMS = {name: (needs, text) for name, needs, text in zip(PARTS[::3], PARTS[1::3], PARTS[2::3])}
# One process runs many programs, since importing NumPy is most of what each would cost.
DRIVER = """
import contextlib, io, json, os, runpy, sys, traceback

if sys.argv[1] == "plain":
    sys.modules.update(dict.fromkeys(["gym", "compat", "gymcompat"]))
top, printed = os.getcwd(), {}
for name in sys.argv[2:]:
    os.chdir(folder := os.path.join(top, name))
    sys.path.insert(0, folder)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            runpy.run_path("main.py", run_name="__main__")
        except Exception:
            print(traceback.format_exc())
    printed[name] = output.getvalue()
    sys.path.remove(folder)
    for key, module in list(sys.modules.items()):
        if module and (vars(module).get("__file__") or "").startswith(folder):
            del sys.modules[key]
print(json.dumps(printed))
"""


def test_programs_print_the_same(folder, command, process, tmp_path):
    (tmp_path / "driver").write_text(DRIVER)
    for name, (_, text) in PROGRAMS.items():
        folder.write(f"# file: main.py\n{text}".replace("# file: ", f"# file: {name}/"))
        (tmp_path / name / "setup.cfg").touch()
    run = "run", "--gym", "0.23", "--without", "GYM506"  # fix leaves arithmetic to the user.
    before = json.loads(command(*run, "driver", "any", *PROGRAMS).stdout)
    assert [text for text in before.values() if "Traceback" in text or not text] == []

    after = {}
    for name in PROGRAMS:
        assert " left: " not in folder("fix", "--gym", "0.23", name).err, name
        assert folder("fix", "--gym", "0.23", "--diff", name).status == 0, name
    for needs in ("plain", "compat"):
        names = [name for name in PROGRAMS if PROGRAMS[name][0] == needs]
        after.update(json.loads(process(sys.executable, "driver", needs, *names).stdout))
    assert {name: text for name, text in after.items() if text != before[name]} == {}

    for name, (needs, _) in PROGRAMS.items():
        assert needs == "compat" or folder("check", "--gym", "0.23", name).out == "", name
