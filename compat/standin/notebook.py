"""Run a notebook's cells in a kernel of this environment, and pass on what they print."""

from __future__ import annotations

import re
import signal
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ..config.text import DEPTH_LIMIT, NOTEBOOK_SIZE_LIMIT, parse_within_limit, shown
from ..errors import CompatValueError, import_extra
from ..files import atomic_write


def run_notebook(path: Path, environment: Mapping[str, str], output: Path | None) -> int:
    """Give 0 if every cell ran. ``output`` gets the notebook as far as it got, in either case."""
    nbclient, nbformat, _ = (
        import_extra(name, extra="notebook", purpose="Running a notebook")
        for name in ("nbclient", "nbformat", "ipykernel")
    )
    notebook = _read(path, nbformat)
    if output is not None and (output.resolve() == path.resolve() or not output.parent.is_dir()):
        raise CompatValueError(
            f"--output cannot be {output}. Name a new file in a folder that exists."
        )
    client = nbclient.NotebookClient(notebook, km=_kernel_manager())
    place = ""

    def announce(cell: Any, cell_index: int) -> None:
        nonlocal place
        place = f"cell {cell_index + 1} of {len(notebook.cells)}"
        print(f"gym-compat: {place}", file=sys.stderr, flush=True)

    def restore_signals(notebook: Any) -> None:
        # nbclient's own handlers end in a traceback. The kernel stops when this process does.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def keep_and_print(outputs: Any, message: Any, *args: Any) -> Any:
        _print(message["msg_type"], message["content"])
        return keep(outputs, message, *args)

    keep, client.output, client.on_cell_execute = client.output, keep_and_print, announce
    client.on_notebook_start = restore_signals
    try:
        client.execute(cwd=str(path.resolve().parent), env=dict(environment), cleanup_kc=True)
    except (nbclient.exceptions.CellExecutionError, nbclient.exceptions.DeadKernelError) as error:
        cause = getattr(error, "ename", "The kernel's death")
        print(f"gym-compat: {cause} stopped {shown(path)} at {place}.", file=sys.stderr)
        return 1
    finally:
        if output is not None:
            with atomic_write(output, binary=True) as file:
                file.write(nbformat.writes(notebook).encode())
    return 0


def _read(path: Path, nbformat: Any) -> Any:
    if path.stat().st_size > NOTEBOOK_SIZE_LIMIT:
        raise CompatValueError(
            f"{shown(path)} is larger than the limit of {NOTEBOOK_SIZE_LIMIT:,} bytes. "
            "Clear its outputs."
        )
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    try:
        notebook = parse_within_limit(partial(nbformat.reads, as_version=4), text)
        language = notebook.metadata.get("kernelspec", {}).get("language", "python")
        for cell in notebook.cells:
            cell.update({"outputs": []} if cell.cell_type == "code" else {})
    except RecursionError:
        raise CompatValueError(
            f"{shown(path)} is nested more deeply than the limit of {DEPTH_LIMIT} levels. "
            "Clear its outputs and its metadata."
        ) from None
    except Exception as error:  # nbformat raises errors of many kinds.
        raise CompatValueError(
            f"{shown(path)} is not a whole notebook ({str(error)[:200]}). Open it in Jupyter."
        ) from None
    if not language.lower().startswith("python"):
        raise CompatValueError(f"{shown(path)} is written in {language}. Give a Python notebook.")
    return notebook


def _kernel_manager() -> Any:
    """The kernel that a notebook names was its author's, and is seldom installed."""
    from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager

    class ThisPython(KernelSpecManager):
        def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
            argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
            return KernelSpec(argv=argv, language="python")

    return AsyncKernelManager(kernel_spec_manager=ThisPython())


def _print(kind: str, content: Any) -> None:
    if kind == "stream":
        stream = sys.stderr if content["name"] == "stderr" else sys.stdout
        print(content["text"], end="", file=stream, flush=True)
    elif kind == "execute_result":
        print(content["data"].get("text/plain", ""), flush=True)
    elif kind == "error":
        text = "\n".join(content["traceback"])
        print(text if sys.stderr.isatty() else re.sub(r"\x1b\[[\d;]*m", "", text), file=sys.stderr)
