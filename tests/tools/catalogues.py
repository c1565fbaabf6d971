"""Bring the catalogues in line with the source: `uv run python -m tests.tools.catalogues [NEW-LOCALE]`."""

import asyncio
import sys
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from cogs.games.system.registration import group_for
from rules.games.system.definition import texts_of
from rules.games.system.shipped import shipped_systems
from rules.parsing.fields import fields_of
from tests.support.world import open_world

ROOT = Path(__file__).parents[2]
LOCALES = ROOT / "cogs" / "locales"
KEYWORDS = {
    "_": None,
    "N_": None,
    "Refusal": None,
    "InvalidValue": None,
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "control": (2,),
    "MenuEntry": (2,),
}
HEADER = "# Model-translated. docs/languages.md says how to correct an entry."


def template(bot):
    """Collect every text that a Discord user can see: what the source marks, and what the commands declare."""
    catalog = Catalog(project="Dismay")
    for folder in ("rules", "data", "cogs", "bot/demo"):
        with redirect_stderr(StringIO()):  # Babel warns of every f-string in a call, even as a placeholder's value
            marked = list(extract_from_dir(ROOT / folder, keywords=KEYWORDS))
        for file, _line, message, _comments, context in marked:
            if context or isinstance(message, tuple) or not _is_a_command(message):
                catalog.add(message, locations=[(f"{folder}/{Path(file).as_posix()}", None)], context=context)
    for command in (*bot.tree.get_commands(), *(group_for((system,)) for system in shipped_systems())):
        for text in _descriptions(command.to_dict(bot.tree)):
            catalog.add(text, locations=[(f"/{command.name}", None)], auto_comments=["100 characters at most"])
    for system in shipped_systems():
        for text in (*texts_of(system.definition), system.listing):
            catalog.add(text, locations=[(f"{system.key}.toml", None)])
    for key, game in bot.services.games.items():
        samples = (threat.get(name) for threat in game.help.sample_threats for name in ("read_aloud", "notes"))
        for text in filter(None, (game.ruleset.title, *samples)):
            catalog.add(text, locations=[(f"{key}/demo", None)])
        for field in fields_of(game.ruleset.setting_fields):
            if field.meaning:
                catalog.add(field.meaning, locations=[(f"{key}/settings", None)])
    return catalog


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def _is_a_command(text):
    return text.startswith("/") and text[1:].isalpha()


def _descriptions(node):
    yield node["description"]
    yield from (choice["name"] for choice in node.get("choices", ()))
    for option in node.get("options", ()):
        yield from _descriptions(option)


async def main(new):
    with TemporaryDirectory() as folder:
        async with open_world(Path(folder) / "dismay.sqlite3") as world:
            source = template(world.bot)
    for path in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{code}.po" for code in new)}):
        catalog = (
            read(path)
            if path.exists()
            else Catalog(path.stem.replace("-", "_"), header_comment=HEADER, project="Dismay", fuzzy=False)
        )
        catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalog, width=120, ignore_obsolete=True, include_lineno=False)
        missing = sum(not all(m.string if m.pluralizable else [m.string]) for m in catalog if m.id)
        print(f"{path.name}: {len(catalog)} entries, {missing} not translated")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
