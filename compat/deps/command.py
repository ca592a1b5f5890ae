"""``gym-compat deps``: print a plan, and then carry it out."""

from __future__ import annotations

import importlib.metadata
import os
import re
import sys
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ..config import version_of
from ..config.choice import Choice, choose
from ..config.project import Project
from ..config.ranges import allowed_by
from ..config.requirement import canonical
from ..config.text import printable, shown
from ..errors import CompatError, CompatValueError
from ..releases import DEFAULT_GYM, Release, every_gym_release
from . import packages, wheels
from .installer import Installer, Unmet
from .planning import Decision, Planner, wish_from, wishes_for
from .wishes import Wish, wishes_of

_MOST_SCRIPTS, _PINS_OF_A_FREEZE = 300, 30
_BUILD = r"\+(?!compat)"  # As in "2.9.1+cpu", but not the label of our own wheels.


def deps(
    path: Path, dry_run: bool, gym: str | None, pettingzoo: str | None, skipped: Sequence[str]
) -> int:
    """Install a project's requirements into this environment."""
    if not path.exists():
        raise CompatValueError(f"There is no file or folder {shown(path)}. Check the path.")
    if sys.prefix == sys.base_prefix and not Path(sys.prefix, "conda-meta").is_dir():
        raise CompatError(
            "This Python is not in a virtual or conda environment, and old packages could harm "
            "it. Make one with `python -m venv .venv`, activate it, and install gym-compat there."
        )
    path = path.resolve()
    project = _project_at(path)
    wishes, roots, index_options = wishes_of(project, path)
    if not wishes and not project.code.packages & {"gym", "pettingzoo"}:
        raise CompatValueError(
            f"No requirements were found for {shown(path)}. Name the project's folder, or its "
            "requirements file."
        )
    choice = choose(project, gym, pettingzoo)
    with tempfile.TemporaryDirectory(prefix="gym-compat-") as scratch:
        uv = Installer(Path(scratch), index_options)
        release, decisions = _decide(uv, project, wishes, choice, list(map(canonical, skipped)))
        reason = choice.reason if release == choice.gym else "which the other packages ask for"
        _refuse_unmet(decisions, skipped)
        versions = _resolved(uv, decisions)
        new = {name: f"{name}=={v}" for name, v in versions.items() if v != version_of(name)}
        new |= {d.wish.name: d.alone for d in decisions if d.alone}
        for wheel in _wheels(release, decisions, roots, Path(scratch)):
            name, versions[name] = canonical(wheel.name.split("-")[0]), wheel.name.split("-")[1]
            new |= {name: str(wheel)} if version_of(name) != versions[name] else {}
        print(f"The code is taken to be for {release}, {reason}.")
        print(*_described(decisions, versions, new), sep="\n", flush=True)
        if new and not dry_run:
            try:
                uv.install(list(new.values()))
            except Unmet:
                raise CompatError("uv could not get every package, so it installed none.") from None
            print("Done. Start the project with `gym-compat run`, as in: gym-compat run train.py")
    return 0


def _project_at(path: Path) -> Project:
    """The evidence is all of the project's code, or the script that was named."""
    if path.suffix in (".py", ".ipynb") and path.name != "setup.py":
        return Project(scripts=[path])
    folder = path if path.is_dir() else path.parent
    scripts: list[Path] = []
    for top, folders, files in os.walk(folder):
        is_environment = "pyvenv.cfg" in files or "conda-meta" in folders
        folders[:] = [] if is_environment else sorted(f for f in folders if not f.startswith("."))
        scripts += [Path(top, name) for name in sorted(files) if name.endswith(".py")]
        if len(scripts) > _MOST_SCRIPTS:
            break
    return Project(folder, scripts or sorted(folder.glob("*.ipynb")), also=path)


def _decide(
    uv: Installer, project: Project, wishes: list[Wish], choice: Choice, skipped: list[str]
) -> tuple[Release, list[Decision]]:
    names, imported = {wish.name for wish in wishes}, project.code.packages
    is_old = "gymnasium" not in names and bool("gym" in names | imported or choice.pettingzoo)
    # A list from pip freeze holds whatever else its author had installed.
    if sum(wish.is_exact for wish in wishes) >= _PINS_OF_A_FREEZE:
        used = {canonical(name) for name in imported}
        is_unused = {
            wish.name: not any(u in wish.name for u in used if len(u) > 2) for wish in wishes
        }
        wishes = [wish._replace(is_dispensable=is_unused[wish.name]) for wish in wishes]
    if "gym" not in names:  # Old projects often took gym for granted.
        wishes = [*wishes, Wish("gym", "", "the code")]
    if "pettingzoo" in imported and "pettingzoo" not in names:
        wishes = [*wishes, Wish("pettingzoo", "", "the code")]
    for simulator in packages.SIMULATORS.keys() - names:
        if simulator.replace("-", "_") in imported:
            wishes = [*wishes, Wish(simulator, "", "the code")]

    planner = Planner(uv, choice.gym if is_old else None, choice.pettingzoo, skipped)
    decisions = planner.decide_all(wishes)
    of_gym = [decision.wish for decision in decisions if decision.wish.name == "gym"]
    release = choice.gym
    if choice.gym == DEFAULT_GYM and choice.reason.startswith("the default"):
        allowed = every_gym_release()
        for wish in of_gym:
            allowed = allowed_by(wish.specifier, allowed) or allowed
        release = DEFAULT_GYM.nearest(allowed)

    extras = frozenset(extra for wish in of_gym for extra in wish.extras)
    ours = [e for extra in extras for e in packages.GYM_EXTRAS.get(extra, "").split()]
    ours += packages.extras_for(project.code)
    more = [
        wish_from(text, "gym")._replace(is_dispensable=True)
        for text in packages.pulled_in_by(release, extras, imported)
    ]
    return release, decisions + planner.decide_all([*more, *wishes_for(ours)])


def _refuse_unmet(decisions: Sequence[Decision], skipped: Sequence[str]) -> None:
    if not (unmet := [decision for decision in decisions if decision.failure]):
        return
    causes = (f"{d.wish}, which {d.wish.source} requires:\n{d.failure}\n" for d in unmet)
    skips = " ".join(f"--skip {name}" for name in (*skipped, *(d.wish.name for d in unmet)))
    raise CompatError(
        "Nothing was installed, because these requirements cannot be met on this Python.\n\n"
        + "\n".join(causes)
        + f"\nInstall them by hand or, if the code runs without them, leave them out with: {skips}"
    )


def _resolved(uv: Installer, decisions: Sequence[Decision]) -> dict[str, str]:
    """Have uv fit the ordinary packages together, and beside what gym-compat needs itself."""
    installed = {
        canonical(d.metadata["Name"] or ""): d.version for d in importlib.metadata.distributions()
    }
    preferred = {**installed, **{d.wish.name: d.version for d in decisions if d.ordinary}}
    # uv need not find what stays as it is, and could not find a CPU build of torch.
    staying = {name for name, version in installed.items() if name == "gymnasium" or "+" in version}
    staying |= {d.wish.name for d in decisions if d.version and not d.ordinary}
    needed = [
        d.ordinary for d in decisions if d.ordinary and installed.get(d.ordinary) != d.version
    ]
    limits = [*wheels.requirements_of([""]), f"numpy=={installed['numpy']}"]

    def resolve(limits: list[str], excluded: set[str]) -> dict[str, str]:
        pins = [f"{name}=={version}" for name, version in preferred.items() if name]
        return uv.resolve(needed, *uv.options_for(limits, excluded), preferred=pins)

    # torchvision must still match that build, so first see what fits its public release.
    if builds := {n: v.partition("+")[0] for n, v in installed.items() if re.search(_BUILD, v)}:
        with suppress(Unmet):
            releases = (f"{name}=={version}" for name, version in builds.items())
            preferred |= resolve([*limits, *releases], staying - builds.keys())
    try:
        return resolve(limits, staying)
    except Unmet as error:
        raise CompatError(
            "The requirements contradict each other, so nothing was installed. Leave one out "
            f"with --skip, and install it by hand. uv said:\n{error}"
        ) from None


def _wheels(
    release: Release, decisions: Sequence[Decision], roots: Sequence[Path], folder: Path
) -> Iterator[Path]:
    yield wheels.write_gym_wheel(release, folder)
    for wish in (decision.wish for decision in decisions if "stand-in" in decision.reason):
        if wish.name in packages.SIMULATORS:
            version = wish.specifier[2:] if wish.is_exact else ""
            yield wheels.write_simulator_wheel(wish.name, version, folder)
    if roots:
        name = f"gym-compat-project-{zlib.crc32(os.fsencode(repr(roots))):08x}"
        yield wheels.write_project_wheel(name, roots, folder)


def _described(
    decisions: Sequence[Decision], versions: dict[str, str], new: dict[str, str]
) -> Iterator[str]:
    if not new:
        yield "Everything is installed already, so there is nothing to do."
        return
    versions = {**{d.wish.name: d.version for d in decisions if d.alone}, **versions}
    changes = {}
    for decision in decisions:
        wish, reason = decision.wish, decision.reason
        if decision.ordinary and versions.get(wish.name, decision.version) != decision.version:
            reason = reason or "moved to another release, to fit the other packages"
        if reason and wish.name not in changes:
            now = f" ({versions[wish.name]})" if wish.name in new else ""
            changes[wish.name] = printable(f"  {wish} in {wish.source}: {reason}{now}")
    yield from ["These requirements change:", *changes.values()] if changes else []
    yield "These packages are installed:"
    for name in sorted(new):
        before = f", in place of {version_of(name)}" if version_of(name) else ""
        what = "a link to the project's own code" if name.startswith("gym-compat-project") else None
        yield f"  {what or f'{name} {versions[name]}{before}'}"
