"""A small project as one text: main.py, and the files that lines such as `# file: a/b.py` start."""

import re
import textwrap


def write_bundle(bundle, folder):
    """Write the files, and give the text of each by its name."""
    first, *rest = re.split(r"(?m)^# file: (.+)\n", textwrap.dedent(bundle).lstrip("\n"))
    files = {"main.py": first} if first else {}
    files.update(zip(rest[::2], rest[1::2]))
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return files
