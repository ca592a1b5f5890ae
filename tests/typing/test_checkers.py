"""mypy and pyright reject a user's mistakes, and accept the manual's examples."""

import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NAMES = "compat", "gymcompat"
START = "import gymnasium, {0}\nenv = {0}.make('CartPole-v1')\n"
MISTAKES = [
    "a, b, c, d = {}.make('CartPole-v1').step(0)",
    "a, b, c, d, e = {}.downgrade(gymnasium.make('CartPole-v1')).step(0)",
    "{}.Monitor(env, 'results').get_episode_reward()",
    "{}.VideoWriter('a.mp4').wirte(None)",
    "{}.record(env, 'videos', format='avi')",
    "{}.downgrade(env, modern=['steps'])",
    "{}.record(env, 3)",
    "{}.upgrade('CartPole-v1')",
    "{}.evaluate(len, env).rewards",
    "{}.make('CartPole-v1', gym=0.21)",
    "{}.seeding.hash_sed(1)",
]
CHECKERS = {
    "mypy": ["mypy", "--follow-imports=silent", "--ignore-missing-imports", "--allow-redefinition"],
    "pyright": ["basedpyright", "--pythonpath", sys.executable, "--level", "error"],
}


@pytest.fixture(params=CHECKERS)
def errors_in(request, process, tmp_path):
    """Check some files, and give the message for each file and line that has an error."""
    settings = '{"typeCheckingMode": "standard", "reportMissingImports": false}'
    (tmp_path / "pyrightconfig.json").write_text(settings)
    # As in pyproject.toml: mypy takes hours over this module of Gymnasium's.
    skip = "[mypy]\n[mypy-gymnasium.wrappers.transform_observation]\nfollow_imports = skip\n"
    (tmp_path / "mypy.ini").write_text(skip)

    def check(files):
        for name, text in files.items():
            (tmp_path / f"{name}.py").write_text(text)
        command = [sys.executable, "-m", *CHECKERS[request.param], *(f"{n}.py" for n in files)]
        printed = process(*command, check=False).stdout
        assert re.search(r"Success|\d+ error", printed), printed
        found = re.findall(r"(\w+)\.py:(\d+)(?::\d+ -|:) error: (.*)", printed)
        return {(name, int(line)): message for name, line, message in found}

    return check


def test_each_mistake_is_rejected_under_both_names(errors_in):
    files = {f"by_{n}": (START + "\n".join(MISTAKES).replace("{}", "{0}")).format(n) for n in NAMES}
    lines = range(3, 3 + len(MISTAKES))
    assert sorted(errors_in(files)) == [(name, line) for name in files for line in lines]


def test_the_manuals_examples_are_accepted(errors_in):
    pages = [ROOT / "README.md", *(p for p in ROOT.glob("docs/*.md") if p.name != "codes.md")]
    files = {
        f"{page.stem.replace('-', '_')}_{number}": block
        for page in pages
        for number, block in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(), re.S))
    }
    assert len(files) > 10
    assert errors_in(files) == {}
