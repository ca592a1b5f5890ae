import re
import shlex
from pathlib import Path

import pytest
from filming import decode

ROOT = Path(__file__).parents[1]
# The examples in codes.md are run from the catalogue.
PAGES = [ROOT / "README.md", *(p for p in sorted(ROOT.glob("docs/*.md")) if p.name != "codes.md")]
BLOCKS = {
    f"{page.name}-{number}": block
    for page in PAGES
    for number, block in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(), re.S))
}


@pytest.mark.parametrize("name", BLOCKS)
def test_code_in_the_docs_runs(name, python):
    assert "GYM9" not in python(BLOCKS[name]).stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#:]+)[^):]*\)", page.read_text()):
        assert (page.parent / target).exists(), target


def test_the_upgrade_example_reaches_the_exit_and_shows_its_warnings(python):
    done = python((ROOT / "examples" / "upgrade_old_env.py").read_text())
    assert done.stdout.endswith(".......@\n")
    assert sorted(re.findall(r"script.py:\d+: \w+: (GYM\d+)", done.stderr)) == [
        f"GYM10{number}" for number in range(1, 6)
    ]


def test_the_readmes_first_command_leaves_a_video(command, tmp_path):
    script = re.search(r"gym-compat run (\S+)", (ROOT / "README.md").read_text())[1]
    done = command("run", ROOT / script, DISPLAY=None, SDL_VIDEODRIVER=None)
    assert "standing in for gym 0.15.7" in done.stderr
    assert {"GYM101", "GYM103", "GYM104", "GYM302"} <= set(re.findall(r"GYM\d+", done.stderr))
    assert done.stdout.startswith("Reward: 200.0")
    (video,) = tmp_path.glob("results/*.mp4")
    assert len(decode(video)) == 201


def test_links_name_headings_that_exist():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text()):
            headings = re.findall(
                r"(?m)^#+ (.*)", (page.parent / (target or page.name)).read_text()
            )
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs, f"{page.name}: {target}#{anchor}"


def test_the_reference_has_every_name_command_and_flag():
    surface = (ROOT / "tests" / "stored" / "surface.txt").read_text()
    names = re.findall(r"(?m)^compat\.((?:(?:seeding|testing|vector)\.)?\w+)$", surface)
    names = [name for name in names if name not in ("seeding", "testing", "vector")]
    api = (ROOT / "docs" / "api.md").read_text()
    assert [name for name in names if f"\n::: compat.{name}\n" not in api] == []
    manual = "".join(page.read_text() for page in PAGES)
    words = re.findall(r"(?m)^(?:gym-compat \w+|pytest) (--[\w-]+)$", surface)
    words += re.findall(r"(?m)^gym-compat \w+", surface)
    assert {word for word in words if word not in manual} == set()


def test_getting_started_prints_what_it_shows_and_leaves_a_video(command, tmp_path):
    page = (ROOT / "docs" / "index.md").read_text()
    for name, text in re.findall(r"<!-- file: (\S+) -->\n```py\n(.*?)```", page, re.S):
        (tmp_path / name).write_text(text)
    for line, shown in re.findall(r"```console\n\$ gym-compat (.*?)\n(.*?)```", page, re.S):
        assert command(*shlex.split(line), DISPLAY=None, SDL_VIDEODRIVER=None).stdout == shown
    (video,) = tmp_path.glob("videos/*.mp4")
    assert len(decode(video)) > 1
