import ast
import re

import pytest

from tests.tools.manual import DOCS
from tests.tools.manual.evening import play_evening
from tests.tools.manual.reference import every_command, reference

PAGES = sorted([*DOCS.rglob("*.md"), *DOCS.parent.glob("*.md")])
EXAMPLES = {"nerve", "lantern"}  # games that the manual makes up
REWRITE = "uv run --group dev python -m tests.tools.manual"


async def test_the_command_reference_is_current(world):
    assert (DOCS / "commands.md").read_text("utf-8") == reference(world.bot.tree), REWRITE


async def test_the_manual_names_only_commands_that_exist(world):
    known = set(every_command(world.bot.tree)) | EXAMPLES
    groups = {name.rpartition(" ")[0] for name in known}
    for page in PAGES:
        for first, second in re.findall(r"(?:`|```text\n)/([a-z]+)(?: ([a-z]+))?[ `\n]", page.read_text("utf-8")):
            assert (f"{first} {second}" if second and first in groups else first) in known, page.name


async def test_the_first_evening_goes_as_its_page_says(world):
    said = {step: shown.text async for step, shown in play_evening(world)}
    assert "saying your name" in said["whisper"]
    assert "The rope goes taut" in said["call"]
    assert "−6 SAN" in said["results"]
    assert "Temporary insanity · for 3 hours" in said["insanity"]
    assert "Out cold · for 4 rounds" in said["insanity"]
    assert "64/94" in said["sheet"]
    assert "It fears lamplight" in said["gm"]
    assert "44/99" in said["roll undone"]
    assert "Temporary insanity ends" in said["rest"]
    assert "Thing in the Well" in said["recap"]
    assert "farmer" not in said["recap"]


def test_troubleshooting_quotes_the_bots_own_words():
    files = [path for package in ("cogs", "data", "rules") for path in (DOCS.parent / package).rglob("*.py")]
    nodes = [node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    texts = "\n".join(str(node.value) for node in nodes if isinstance(node, ast.Constant)).replace("**", "")
    quotes = re.findall("“(.+?)”", (DOCS / "troubleshooting.md").read_text("utf-8"))
    assert quotes
    assert [quote for quote in quotes if not all(part.strip() in texts for part in quote.split("…"))] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    for link in re.findall(r"""(?:\]\(|src=")(?!https?:)([^)"]+)""", page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readme_lists_every_page():
    readme = (DOCS.parent / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []
