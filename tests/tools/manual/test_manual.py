import re

import pytest

from cogs.games.system.registration import group_for
from rules.games.system.shipped import shipped_systems
from tests.tools.manual import DOCS
from tests.tools.manual.reference import reference

PAGES = sorted([*DOCS.rglob("*.md"), *DOCS.parent.glob("*.md")])
EXAMPLES = {"nerve", "lantern"}  # games that the manual makes up


async def test_the_command_reference_is_current(world):
    assert (DOCS / "commands.md").read_text("utf-8") == reference(world.bot.tree), "uv run python -m tests.tools.manual"


async def test_the_manual_names_only_commands_that_exist(world):
    commands = list(world.bot.tree.walk_commands())
    for system in shipped_systems():
        group = group_for((system,))
        commands += [group, *group.walk_commands()]
    known = {command.qualified_name for command in commands} | EXAMPLES
    groups = {command.qualified_name.rpartition(" ")[0] for command in commands}
    for page in PAGES:
        for first, second in re.findall(r"`/([a-z]+)(?: ([a-z]+))?[ `]", page.read_text("utf-8")):
            assert (f"{first} {second}" if second and first in groups else first) in known, page.name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = (DOCS.parent / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []
