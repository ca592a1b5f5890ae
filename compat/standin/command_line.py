"""What the words after ``gym-compat run`` mean: the program to start, and the code it will run."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..config.project import Project, scripts_in
from ..config.text import printable
from ..errors import CompatValueError

_PYTHON = re.compile(r"python[\d.]*(\.exe)?", re.IGNORECASE)
_PYTHON_SUFFIXES = (".py", ".pyw", ".pyc", ".pyz", ".zip", ".ipynb")
_SHELL_SUFFIXES = (".sh", ".bash", ".slurm", ".sbatch")


class Command(NamedTuple):
    """A program with its arguments, or else a notebook."""

    words: list[str]
    project: Project
    path: str  # The value for PATH.
    notebook: Path | None = None


def command_for(words: Sequence[str]) -> Command:
    """Take a script or Python's flags as ``python`` does, and anything else as a shell does."""
    first, path = words[0], os.environ.get("PATH", os.defpath)
    if not _is_for_python(first):
        # So that "python" in a command means this environment's, even if it is not activated.
        path = os.pathsep.join([os.path.dirname(sys.executable), path])
        words = [*_program(first, path), *words[1:]]
        if not _PYTHON.fullmatch(os.path.basename(first)):
            return Command(list(words), _project_of(words[1:]), path)
    else:
        words = [sys.executable, *words]
    option, target, rest = _split_flags(words[1:])
    if option == "-c":
        return Command(list(words), Project(arguments=["-c", target, *rest]), path)
    if option == "-m":
        own = list(_files_of_module(target))
        project = Project(scripts=own, arguments=rest) if own else _project_of(rest)
        return Command(list(words), project, path)
    script = Path(target, "__main__.py") if os.path.isdir(target) else Path(target)
    project = Project(scripts=[script] if os.path.isfile(script) else [], arguments=rest)
    if script.suffix.lower() != ".ipynb":
        return Command(list(words), project, path)
    if rest:
        raise CompatValueError(
            f"A notebook takes no arguments, but was given {rest[0]}. Put the options of "
            "gym-compat before the notebook's name."
        )
    return Command([], project, path, script)


def _is_for_python(word: str) -> bool:
    if word.startswith("-") or word.lower().endswith(_PYTHON_SUFFIXES):
        return True
    if not os.path.isfile(word):  # A pipe, a folder with a __main__.py, or no file at all.
        return os.path.exists(os.path.join(word, "__main__.py") if os.path.isdir(word) else word)
    start = _start_of(word)
    if start.startswith(b"#!"):
        return b"python" in start.partition(b"\n")[0]
    return b"\0" not in start and not word.lower().endswith((*_SHELL_SUFFIXES, ".bat", ".cmd"))


def _start_of(file: str) -> bytes:
    with open(file, "rb") as opened:
        return opened.read(200).removeprefix(b"\xef\xbb\xbf")


def _program(word: str, path: str) -> list[str]:
    """A clone often lacks the permission to execute, and a script the line that names its shell."""
    if os.path.isfile(word) and (start := _start_of(word)).startswith(b"#!"):
        named = os.fsdecode(start[2:].partition(b"\n")[0]).split()
        named = named[1:] if os.path.basename(named[0] if named else "env") == "env" else named
        word, rest = (named or ["bash"])[0], [*named[1:], word]
        word = word if os.path.isfile(word) else os.path.basename(word)
    elif os.path.isfile(word) and word.lower().endswith(_SHELL_SUFFIXES):
        word, rest = "bash", [word]
    else:
        word, rest = os.path.abspath(word) if os.path.isfile(word) else word, []
    if (found := shutil.which(word, path=path)) is None:
        raise CompatValueError(
            f"{printable(word)} is neither a script nor a command that can be run. Check its "
            "spelling, and that it is installed."
        )
    return [found, *rest]


def _split_flags(words: Sequence[str]) -> tuple[str, str, list[str]]:
    """Give "-m", "-c" or "", the module, code or script, and its arguments."""
    waiting = list(words)
    while waiting and waiting[0].startswith("-") and waiting[0] != "-":
        word = waiting.pop(0)
        if word.startswith("--"):
            del waiting[: word == "--check-hash-based-pycs"]
            continue
        flags, option, value = re.split(r"([cmWX]|$)", word[1:], maxsplit=1)
        if refused := set(flags) & set("EIS"):
            raise CompatValueError(
                f"Python's flag -{min(refused)} would keep the stand-in away. Leave it out."
            )
        value = value or (waiting.pop(0) if option and waiting else "")
        if option in ("c", "m"):
            return f"-{option}", value, waiting
    return "", waiting[0] if waiting else "", waiting[1:]


def _files_of_module(name: str) -> Iterator[Path]:
    """Give the project's files that ``python -m`` would run, from the innermost."""
    for root in ("", "src", *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))):
        path = Path(root, *name.split("."))
        for main in (Path(f"{path}.py"), path / "__main__.py"):
            if os.path.isfile(main):
                yield main
                packages = (
                    folder / "__init__.py" for folder in list(main.parents)[: name.count(".") + 1]
                )
                yield from filter(os.path.isfile, packages)
                return


def _project_of(arguments: Sequence[str]) -> Project:
    """Find the Python files that a command names, in its words or in its shell scripts."""
    words = _words_in(arguments)
    shell_scripts = [Path(word) for word in words if _is_shell_script(word)]
    for script in shell_scripts:
        words += _words_in([re.sub(r"(?m)(^|\s)#.*", "", script.read_text(errors="replace"))])
    # A shell script often changes to its own folder, or to the one above.
    folders = [Path(), *(f for s in shell_scripts for f in (s.parent, s.resolve().parent.parent))]
    named = (f / word for word in words if word.endswith((".py", ".ipynb")) for f in folders)
    scripts = [path for path in named if os.path.isfile(path)]
    for option, module in zip(words, words[1:]):
        scripts += _files_of_module(module) if option == "-m" else ()
    start = None if scripts or not shell_scripts else shell_scripts[0].parent
    return Project(start or (None if scripts else Path()), scripts or scripts_in([Path()]), words)


def _words_in(texts: Iterable[str]) -> list[str]:
    """Give each text whole, since a path may hold a space, and then in parts."""
    return [word for text in texts for word in (text, *re.findall(r"[^\s\"';&|():]+", text))]


def _is_shell_script(word: str) -> bool:
    if not os.path.isfile(word) or os.path.getsize(word) > 1_000_000:
        return False
    return word.lower().endswith(_SHELL_SUFFIXES) or bool(re.match(rb"#!.*sh\b", _start_of(word)))
