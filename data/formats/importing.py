"""Reading uploads, which are not trusted, and putting what they hold on a table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from data.formats.export import FORMAT, VERSION, Export
from data.formats.spreadsheet import Newcomer, Party, read_party
from data.formats.uploads import brief, reading_json, text_of, wrong_at
from rules import limits
from rules.actions import party, roster
from rules.model.campaign import PARTY, Character, KnownSource, Ownership, Scene
from rules.model.ruleset import Ruleset, Step
from rules.model.transaction import Transaction
from rules.parsing.names import clean_text, listed, normalize, parse_name
from rules.refusal import Refusal

OWED_ON_ONE_CARD = 500
"""A card works out the odds of every test on it, and other servers wait meanwhile."""


class Label(Struct):
    """What every version of the format starts with."""

    format: Any = None
    version: Any = None
    ruleset: Any = None


def read_campaign(rulesets: Mapping[str, Ruleset], body: bytes) -> Export:
    text = text_of(body)
    if text.guess:
        raise Refusal("That file is not in UTF-8, as an export is. If you edited it, save it again as UTF-8.")
    with reading_json(text.content):
        ruleset = _ruleset_of(rulesets, text.content)
        generic: Any = Export
        kind = generic[ruleset.sheet, ruleset.checks, ruleset.settings, ruleset.detail]
        understood = msgspec.to_builtins(msgspec.json.decode(text.content, type=kind))
        _require_understood(msgspec.json.decode(text.content), understood, "")
        export: Export = msgspec.convert(_tidied(understood), kind)
    _require_sound(export)
    return export


def read_characters(ruleset: Ruleset, body: bytes, code_page: str | None = None) -> tuple[Party, str | None]:
    """The characters of a spreadsheet or of the game's own kind of file, and the code page if it was guessed."""
    text = text_of(body, code_page)
    if not _is_json(text.content):
        return read_party(ruleset, text.content), text.guess
    with reading_json(text.content):
        if msgspec.json.decode(text.content, type=Label).format == FORMAT:
            raise Refusal("That file is a whole campaign. /campaign import takes it, in a channel that has none.")
        if character := ruleset.read_character(text.content):
            return Party([Newcomer(*character)]), text.guess
    raise Refusal(f"{ruleset.title} characters come from a CSV file, with the options of /{ruleset.key} create.")


def add_characters(tx: Transaction, newcomers: Iterable[Newcomer], owner: roster.Owner) -> list[Character]:
    made = []
    for newcomer in newcomers:
        try:
            sheet = tx.ruleset.new_sheet(newcomer.stats)
            made.append(roster.create(tx, newcomer.name, sheet, owner))
        except Refusal as refusal:
            if newcomer.row:
                raise refusal.within("Row {}, name: ", newcomer.row) from None
            raise refusal.within("With the `name` option you can import them under another name. ") from None
    return made


def losses(export: Export) -> list[str]:
    """What a new campaign cannot take over from this file, for the importer to agree to."""
    lost = []
    if any(scene.sources for scene in export.scenes if scene.id != PARTY):
        lost.append(
            "The party was split when this was exported. Here everyone starts together, as after /party rejoin, "
            "so the auras and sources of the groups that were apart end."
        )
    if _owes_too_much(export):
        lost.append(f"The characters owe over {OWED_ON_ONE_CARD} tests, the limit for an import, so all are excused.")
    return lost


def restore_campaign(tx: Transaction, export: Export, holder: int) -> None:
    """Fill a campaign that was just founded. It has one channel, so groups rejoin and owed tests make one call."""
    tx.put(replace(tx.campaign.setup, settings=export.settings))
    for saved in export.scenes:
        scene = tx.campaign.scenes.get(saved.id) or Scene(id=saved.id, channel=None, turn_entry=tx.number)
        tx.put(replace(scene, turn=saved.turn, sources=saved.sources))
    for known in export.known:
        tx.put(KnownSource(id=known.id, name=known.name, detail=known.detail, hidden=known.hidden))
    for held in export.characters:
        tx.put(Character(id=held.id, name=held.name, sheet=held.sheet, scene=held.scene))
    tx.update_campaign(owners={held.id: Ownership(holder) for held in export.characters})
    party.rejoin(tx, [scene for scene in tx.campaign.scenes.values() if scene.id != PARTY])
    for held in () if _owes_too_much(export) else export.characters:
        character = tx.campaign.characters[held.id]
        context = tx.campaign.rule_context(character)
        due = tuple(check for check in held.owed if tx.ruleset.due(character.sheet, context, check))
        tx.apply_step(character, Step(character.sheet, owes=due))


def _owes_too_much(export: Export) -> bool:
    return sum(len(character.owed) for character in export.characters) > OWED_ON_ONE_CARD


def _is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def _ruleset_of(rulesets: Mapping[str, Ruleset], text: str) -> Ruleset:
    label = msgspec.json.decode(text, type=Label) if _is_json(text) else Label()
    if label.format != FORMAT:
        raise Refusal(
            "That is not a campaign's JSON file from /campaign export. For characters alone, use /character import."
        )
    _require(isinstance(label.version, int) and label.version > 0, "version", "it must be a whole number from 1")
    if label.version > VERSION:
        raise Refusal("That file is from a newer version of Dismay. Ask whoever hosts this bot to upgrade it.")
    (key,) = brief(str(label.ruleset))
    if key not in rulesets:
        raise Refusal("That file's ruleset is “{}”, and this bot plays {}.", key, listed(rulesets))
    return rulesets[key]


def _require_understood(written: Any, understood: Any, place: str) -> None:
    """A key that was misspelt in an edit would otherwise lose its value to the default."""
    if isinstance(written, dict):
        for key, item in written.items():
            here = f"{place}.{key}" if place else key
            if key not in understood:
                nearest = get_close_matches(key[:100].lower(), understood, 1)
                raise wrong_at(here, "there is no such key" + "".join(f", though there is {n}" for n in nearest))
            _require_understood(item, understood[key], here)
    elif isinstance(written, list):
        for index, pair in enumerate(zip(written, understood, strict=False)):
            _require_understood(pair[0], pair[1], f"{place}[{index}]")


def _tidied(value: Any) -> Any:
    """Every text as a command would have kept it: on one line, and with nothing invisible."""
    if isinstance(value, dict):
        return {key: _tidied(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_tidied, value))
    return clean_text(value) if isinstance(value, str) else value


def _require_sound(export: Export) -> None:
    """What the types cannot say: names, ids, and what refers to what."""
    sizes = Counter(character.scene for character in export.characters)
    scenes, present = {scene.id for scene in export.scenes}, {character.id for character in export.characters}
    _require(PARTY in scenes, "scenes", f"the party's scene, with the id {PARTY}, is missing")
    ids: set[object] = set()
    for shelf in ("scenes", "characters", "known"):
        for index, entity in enumerate(getattr(export, shelf)):
            _require_new(ids, entity.id, f"{shelf}[{index}].id")
    _require_names_differ(export.characters, "characters")
    _require_names_differ(export.known, "known")
    for index, character in enumerate(export.characters):
        try:
            parse_name(character.name, listable=True)
        except Refusal as refusal:
            raise refusal.within("That file is wrong at {}. ", f"characters[{index}].name") from None
        _require(character.scene in {None, *scenes}, f"characters[{index}].scene", "there is no such scene")
    source_ids: set[object] = set()
    for index, scene in enumerate(export.scenes):
        most = limits.CHARACTERS_IN_A_SCENE
        _require(sizes[scene.id] <= most, f"scenes[{index}]", f"a scene holds {most} characters at most")
        _require_names_differ(scene.sources, f"scenes[{index}].sources")
        for number, source in enumerate(scene.sources):
            place = f"scenes[{index}].sources[{number}]"
            _require_new(source_ids, source.id, f"{place}.id")
            _require(source.id <= export.entries, f"{place}.id", "it is higher than entries")
            _require(source.spared.union(source.only or ()) <= present, place, "its reach names an unknown character")


def _require_names_differ(things: Iterable[Any], place: str) -> None:
    names: set[object] = set()
    for index, thing in enumerate(things):
        _require_new(names, normalize(thing.name[: limits.NAME]), f"{place}[{index}].name")


def _require_new(seen: set[object], value: object, place: str) -> None:
    _require(value not in seen, place, "it is used twice")
    seen.add(value)


def _require(holds: bool, place: str, problem: str) -> None:
    if not holds:
        raise wrong_at(place, problem)
