import re
import subprocess
import sys
from collections import Counter

import pytest
import typer

from games.pacman import read_maze
from playground.cli import app
from tests.support.server import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
SOURCE_FOLDERS = "agents|benchmarks|deploy|games|playground|static|templates|tests"
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(name, language):
    text = (ROOT / "docs" / name).read_text("utf-8")
    return [code for found, code in FENCE.findall(text) if found == language]


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def links(page):
    """Each link's file and anchor, without those to other sites."""
    found = re.findall(r"\]\((?!https?://)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    """As GitHub makes them, which numbers a repeated heading."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    slugs = Counter(re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def commands(group, name):
    yield name, group
    for word, command in getattr(group, "commands", {}).items():
        if not command.hidden:
            yield from commands(command, f"{name} {word}")


COMMANDS = dict(commands(typer.main.get_command(app), "playground"))


@each_page
def test_links_lead_somewhere(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in links(page)
        if not target.is_file() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_the_readme_leads_to_every_page():
    assert not set(PAGES) - {README} - {target for target, _ in links(README)}


@each_page
def test_named_files_and_benchmarks_exist(page):
    text = page.read_text("utf-8")
    paths = re.findall(rf"`((?:{SOURCE_FOLDERS})/[a-z0-9_./-]*)`", text)
    paths += [f"benchmarks/{name}.py" for name in re.findall(r"-m\s+benchmarks\.(\w+)", text)]
    assert not [path for path in paths if not (ROOT / path).exists()]


def test_the_pages_that_the_source_names_exist():
    missing = [
        f"{file.relative_to(ROOT)}: {page}"
        for folder in SOURCE_FOLDERS.split("|")
        for file in (ROOT / folder).rglob("*")
        if file.suffix in {".py", ".js", ".ts", ".html"}
        for page in re.findall(r"docs/[\w.-]+\.md", file.read_text("utf-8"))
        if not (ROOT / page).is_file()
    ]
    assert not missing


def test_the_command_page_has_every_command():
    rows = [row for row in prose(ROOT / "docs/commands.md").splitlines() if row.startswith("| `")]
    listed = set()
    for row in rows:
        usages = row.split(" | ")[0].split("`")[1::2]
        first, *siblings = (re.split(r" [A-Z\[]", usage)[0] for usage in usages)
        listed |= {first, *(f"{first.rpartition(' ')[0]} {word}" for word in siblings)}
    leaves = {name for name, command in COMMANDS.items() if not hasattr(command, "commands")}
    assert not sorted(leaves - listed)


@each_page
def test_quoted_commands_have_their_options(page):
    unknown = []
    for line in re.findall(r"(?:`|^ *)(playground [^`\"#\n]*)", page.read_text("utf-8"), re.M):
        name = max((each for each in COMMANDS if f"{line} ".startswith(f"{each} ")), key=len)
        command, rest = COMMANDS[name], line.removeprefix(name)
        known = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        flags = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", rest))
        names_no_command = hasattr(command, "commands") and re.match(r" \w", rest)
        if flags - known - {"--help"} or names_no_command:
            unknown.append(line)
    assert not unknown


@pytest.mark.parametrize(
    "example",
    blocks("python-api.md", "python") + blocks("lab.md", "python"),
    ids=["a match", "advice", "ticks", "the maze", "the lab"],
)
def test_the_examples_run_without_django(example):
    program = f"{example}\nimport sys; assert 'django' not in sys.modules"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, timeout=300)


def test_the_example_maze_is_playable():
    assert len(read_maze(blocks("pacman.md", "text")[0]).power_pills) == 2
