"""The public surface, one fact a line. A line in stored/surface.txt is never changed or removed."""

import argparse
import inspect
from pathlib import Path

import pytest

import compat
from compat import cli, config, pickling, pytest_plugin
from compat.config import simulators
from compat.deprecations import baseline, catalogue, report
from compat.recording.monitor_files import journal

STORED = Path(__file__).parent / "stored" / "surface.txt"
FORMATS = {
    baseline._FORMAT: baseline._VERSION,
    journal.FORMAT: journal.VERSION,
    report._FORMAT: report._VERSION,
}


def signature_facts(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    yield f"{name} requires ({', '.join(p.name for p in named if p.default is p.empty)})"
    for place, p in enumerate(parameters):
        if p not in named:
            yield f"{name} takes {'*' if p.kind == p.VAR_POSITIONAL else '**'}"
            continue
        where = "by name" if p.kind == p.KEYWORD_ONLY else f"at {place}"
        default = getattr(p.default, "__name__", None) or repr(p.default)
        yield f"{name} takes {p.name} {where}" + ("" if p.default is p.empty else f" = {default}")


def is_ours(thing):
    return thing.__module__.partition(".")[0] in ("compat", "gymcompat")


def name_facts(name, thing):
    yield name
    if inspect.ismodule(thing):
        for inner in thing.__all__:
            yield from name_facts(f"{name}.{inner}", getattr(thing, inner))
    elif inspect.isclass(thing):
        members = {
            k: v for cls in thing.__mro__[::-1] if is_ours(cls) for k, v in vars(cls).items()
        }
        yield from (f"{name} is {c.__name__}" for c in thing.__mro__ if c.__module__ == "builtins")
        for inner, member in members.items():
            if inner == "__init__":
                yield from signature_facts(name, member)
            elif not inner.startswith("_"):
                yield from name_facts(f"{name}.{inner}", member)
    elif inspect.isfunction(thing):
        yield from signature_facts(name, thing)


def command_facts(name, parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command, inner in action.choices.items():
                yield from command_facts(f"{name} {command}", inner)
        else:
            yield from (f"{name} {flag}" for flag in action.option_strings or [action.dest])
            yield from (f"{name} {action.dest} {choice}" for choice in action.choices or ())


def plugin_facts():
    parser = pytest.Parser(_ispytest=True)
    pytest_plugin.pytest_addoption(parser)
    for option in parser.getgroup("gym-compat").options:
        yield from (f"pytest {flag}" for flag in option.names())


def facts():
    return {
        *name_facts("compat", compat),
        *command_facts("gym-compat", cli._parser()),
        *plugin_facts(),
        *(f"{code} is a {entry.category.__name__}" for code, entry in catalogue.BY_CODE.items()),
        *(f"pickles name {name}" for name in pickling._LOCATIONS),
        *(f"variable {name}" for name in (config.VARIABLE, config.PETTINGZOO_VARIABLE)),
        *(f"variable {name}" for name in simulators.VARIABLES.values()),
        *(
            f"format {name} {version}"
            for name, latest in FORMATS.items()
            for version in range(1, latest + 1)
        ),
    }


def test_nothing_that_was_promised_is_gone():
    assert sorted(set(STORED.read_text().splitlines()) - facts()) == []


def test_all_that_is_public_is_promised():
    new = sorted(facts() - set(STORED.read_text().splitlines()))
    assert not new, "Make these private, or add them to stored/surface.txt:\n" + "\n".join(new)


@pytest.mark.parametrize("name", pickling._LOCATIONS)
def test_each_stored_name_leads_somewhere(name):
    assert callable(pickling.class_named(name))
