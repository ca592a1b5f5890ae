"""The pytest plugin, loaded with ``-p gymcompat.pytest_plugin``."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from .config.choice import choose
from .config.project import Project, scripts_in
from .deprecations import baseline, emit, report
from .deprecations.summary import counted, described, place_of, summarize
from .errors import CompatError
from .standin import install
from .standin.diagnosis import banner

_NAME = "gym-compat-run"
_UPDATE = "--compat-update-baseline"


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the options."""
    add = parser.getgroup("gym-compat").addoption
    add(
        "--compat-gym",
        metavar="V",
        help="the gym release to stand in for, or 'off'; by default, the project's pin or 0.21",
    )
    add("--compat-pettingzoo", metavar="V", help="the PettingZoo release to stand in for")
    add("--compat-report", metavar="FILE", help="keep the record of legacy uses in FILE")
    add(
        "--compat-baseline",
        metavar="FILE",
        help="fail on legacy uses beyond those in FILE, which is relative to the rootdir",
    )
    add(_UPDATE, action="store_true", help="write this run's legacy uses to the baseline")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """Start before any conftest.py can import gym."""
    _start(early_config, early_config.known_args_namespace)


def pytest_configure(config: pytest.Config) -> None:
    """Start now, if it was a conftest.py that loaded the plugin."""
    if not config.pluginmanager.has_plugin(_NAME):
        _start(config, config.option)


def _start(config: pytest.Config, options: Any) -> None:
    try:
        config.pluginmanager.register(_Run(config, options), _NAME)
    except (CompatError, OSError) as error:
        raise pytest.UsageError(f"gym-compat: {error}") from None


class _Run:
    """One pytest process. xdist's workers, being children, write to the controller's report."""

    def __init__(self, config: pytest.Config, options: Any) -> None:
        self._root = config.rootpath
        self._baseline = options.compat_baseline and self._root / options.compat_baseline
        self._updates = options.compat_update_baseline
        self._allowed = self._read_baseline()
        self._header = self._install(options.compat_gym, options.compat_pettingzoo)
        self._kept = options.compat_report and Path(options.compat_report).absolute()
        self._uses: list[report.Use] | None = None
        self._verdict: list[str] = []
        self._has_failed = False

        self._outer_reports = os.environ.get(report.VARIABLE, "")
        self._report = Path(tempfile.mkdtemp(prefix="gym-compat-"), "report.jsonl")
        config.add_cleanup(self._stop)
        report.begin(self._report, os.environ)
        report.follow_environment()

    def _install(self, gym: str | None, pettingzoo: str | None) -> str:
        if gym == "off":
            if pettingzoo is not None:
                raise pytest.UsageError(
                    "--compat-pettingzoo needs the stand-in. Leave out --compat-gym=off."
                )
            return "no stand-in"
        project = Project(self._root, scripts_in([self._root]))
        choice = choose(project, gym, pettingzoo, "--compat-{}")
        install(choice.gym.version, pettingzoo=getattr(choice.pettingzoo, "version", None))
        return banner(choice, project).removesuffix(".")

    def _read_baseline(self) -> dict[baseline.Key, int]:
        if not self._baseline:
            if self._updates:
                raise pytest.UsageError(f"{_UPDATE} needs a file. Add --compat-baseline=FILE.")
            return {}
        if self._baseline.exists():
            return baseline.read(self._baseline)  # Also spares a file that is no baseline.
        if not self._updates:
            raise pytest.UsageError(f"There is no baseline at {self._baseline}. Add {_UPDATE}.")
        return {}

    def _stop(self) -> None:
        os.environ[report.VARIABLE] = self._outer_reports
        report.follow_environment()
        shutil.rmtree(self._report.parent, ignore_errors=True)

    def pytest_configure(self, config: pytest.Config) -> None:
        if self._kept and not hasattr(config, "workerinput"):
            try:
                report.begin(self._kept, {})  # To learn of a bad name before the tests, not after.
            except OSError as error:
                raise pytest.UsageError(f"gym-compat: {error}") from None

    def pytest_report_header(self) -> str:
        return f"gym-compat: {self._header}"

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        emit.forget_shown()  # Or pytest.warns would depend on the tests before it.

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if hasattr(session.config, "workerinput"):
            return
        try:
            self._uses = report.read(self._report)
            if self._kept:
                shutil.copyfile(self._report, self._kept)
            if self._baseline:
                groups = baseline.group(self._uses, self._root)
                judge = self._update(groups, session) if self._updates else self._check(groups)
                self._verdict = list(judge)
        except (CompatError, OSError) as error:
            self._verdict, self._has_failed = [f"gym-compat: {error}"], True
        if self._has_failed and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _update(self, groups: dict[Any, Any], session: pytest.Session) -> Iterator[str]:
        if session.exitstatus != pytest.ExitCode.OK or session.config.option.collectonly:
            yield "The baseline was left as it is, since the tests did not all run and pass."
            return
        baseline.write(self._baseline, groups)
        yield f"Wrote {counted(sum(map(len, groups.values())))} to {self._baseline}."

    def _check(self, groups: dict[baseline.Key, list[report.Use]]) -> Iterator[str]:
        for key, uses in sorted(groups.items()):
            if len(uses) > (allowed := self._allowed.get(key, 0)):
                self._has_failed = True
                yield f"NEW {described(key.code)}"
                yield f"  {counted(len(uses))} in {key.scope}, where the baseline allows {allowed}:"
                yield from (f"    {place_of(use, self._root)}" for use in uses)
        if self._has_failed:
            yield f"FAILED: new legacy uses. Migrate them, or allow them with {_UPDATE}."
            return
        yield "No legacy use beyond the baseline."
        unused = sum(count - len(groups.get(key, ())) for key, count in self._allowed.items())
        if unused:
            yield f"{counted(unused)} in it did not run. A full run with {_UPDATE} drops them."

    def pytest_terminal_summary(self, terminalreporter: Any, config: pytest.Config) -> None:
        terminalreporter.section("legacy gym uses")
        if self._uses is not None:
            for line in summarize(self._uses, self._root, places=config.option.verbose > 0):
                terminalreporter.line(line)
        for line in self._verdict:
            terminalreporter.line(line, red=self._has_failed)
