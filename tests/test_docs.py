"""The manual's links lead somewhere, its reference is complete, and its walks through the example story work."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from inquit.cli.main import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_resolve(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not resolves(page, link)] == []


def test_the_reference_names_every_command_table_and_chart(story):
    reference = prose(ROOT / "docs" / "reference.md")
    wanted = [f"`inquit {name} " for name in COMMANDS] + [f"`{name}`" for name in story.table_names + story.chart_names]
    assert [name for name in wanted if name not in reference] == []


@pytest.mark.parametrize(
    ("page", "made"), [("tutorial.md", "weir.xlsx"), ("guide-annotation.md", "gold.xlsx")], ids=["tutorial", "guide"]
)
def test_a_walk_through_the_story_works(run, story_file, tmp_path, monkeypatch, page, made):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(story_file.parent, "examples")
    for language, code in BLOCK.findall((ROOT / "docs" / page).read_text(encoding="utf-8")):
        if language == "python":
            exec(code, {})
            continue
        for program, *words in filter(None, map(shlex.split, code.splitlines())):
            if program == "cp":
                shutil.copytree(*words[-2:])
            elif words[0] != "serve":
                result = run(*words)
                assert result.exit_code == 0, result.stderr
    assert Path(made).is_file()
