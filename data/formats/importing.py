"""Reading a campaign's JSON export, which is not trusted, and restoring it into a new campaign."""

from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec.structs import replace

from data.formats.cells import is_workbook
from data.formats.export import FORMAT, VERSION, Export, Preamble, export_type
from data.formats.uploads import decode_text, excerpt, is_json, reading_json, wrong_at
from rules import limits
from rules.actions import party, rows
from rules.model.campaign import PARTY, Blind, Character, KnownSource, Ownership, Scene, Threat
from rules.model.ruleset import Ruleset, Step
from rules.model.transaction import Transaction
from rules.parsing.names import INVISIBLE, clean_text, normalize
from rules.refusal import N_, Refusal

_NOT_AN_EXPORT = N_(
    "That is not a campaign's JSON file from /campaign export. For characters alone, use /character import."
)
_UNKNOWN_KEY = N_("There is no such key.")

OWED_ON_ONE_CARD = 500
"""A card works out the odds of every test on it, and other servers wait meanwhile."""


def read_campaign(rulesets: Mapping[str, Ruleset], body: bytes) -> Export:
    """Decode and check an export of any version so far."""
    if is_workbook(body):
        raise Refusal(_NOT_AN_EXPORT)
    text = decode_text(body)
    if text.guessed and is_json(text.content):
        raise Refusal("That file is not in UTF-8, as an export is. If you edited it, save it again as UTF-8.")
    with reading_json(text.content):
        ruleset = _ruleset_of(rulesets, text.content)
        written = _clean_texts(msgspec.json.decode(text.content))
        export: Export = msgspec.convert(written, export_type(ruleset))
        _require_known_keys(written, msgspec.to_builtins(export), "")
    _require_consistent(export)
    ruleset.configured(export.settings).validate()
    _require_valid_rows(ruleset, export)
    return export


def ends_sources(export: Export) -> bool:
    """Return whether importing ends any sources, because the groups that had them rejoin the party."""
    return any(scene.sources for scene in export.scenes if scene.id != PARTY)


def owes_too_much(export: Export) -> bool:
    """Return whether importing excuses every owed check, because one card could not hold them."""
    return sum(len(character.owed) for character in export.characters) > OWED_ON_ONE_CARD


def restore_campaign(tx: Transaction, export: Export, owner: int) -> None:
    """Fill a new campaign. It has one channel, so groups rejoin and the owed checks make one call."""
    tx.put(replace(tx.campaign.setup, settings=export.settings, rows=export.rows))
    for saved in export.scenes:
        scene = tx.campaign.scenes.get(saved.id) or Scene(id=saved.id, channel=None, turn_entry=tx.number)
        tx.put(replace(scene, turn=saved.turn, sources=saved.sources))
    for known in export.known:
        tx.put(KnownSource(id=known.id, name=known.name, detail=known.detail, hidden=known.hidden))
    for t in export.threats:
        tx.put(
            Threat(
                id=t.id,
                name=t.name,
                options=t.options,
                notes=t.notes,
                read_aloud=t.read_aloud,
                keep_hidden=t.hidden,
                image=t.image,
            )
        )
    for exported in export.characters:
        tx.put(
            Character(
                id=exported.id,
                name=exported.name,
                sheet=exported.sheet,
                scene=exported.scene,
                unseen=exported.unseen,
                notes=exported.notes,
                away=exported.away,
            )
        )
    tx.update_campaign(owners={exported.id: Ownership(owner) for exported in export.characters})
    party.rejoin(tx, tx.campaign.groups)
    if not owes_too_much(export):
        for exported in export.characters:
            character = tx.campaign.characters[exported.id]
            context = tx.campaign.rule_context(character)
            due = tuple(check for check in exported.owed if tx.ruleset.due(character.sheet, context, check))
            tx.apply_step(character, Step(character.sheet, owes=due))
    for exported in export.characters:
        if exported.known_sheet:
            tx.put(replace(tx.campaign.characters[exported.id], blind=Blind(tx.number, exported.known_sheet)))


def _ruleset_of(rulesets: Mapping[str, Ruleset], text: str) -> Ruleset:
    preamble = msgspec.json.decode(text, type=Preamble) if is_json(text) else Preamble()
    if preamble.format != FORMAT:
        raise Refusal(_NOT_AN_EXPORT)
    is_counted = isinstance(preamble.version, int) and preamble.version > 0
    _require(is_counted, "version", N_("It must be a whole number from 1."))
    if preamble.version > VERSION:
        raise Refusal("That file is from a newer version of Dismay. Ask whoever hosts this bot to upgrade it.")
    key = excerpt(str(preamble.ruleset))
    if key not in rulesets:
        raise Refusal("That file's ruleset is “{key}”, and this bot plays {known}.", key=key, known=list(rulesets))
    return rulesets[key]


def _require_known_keys(written: Any, decoded: Any, place: str) -> None:
    """Refuse a key that decoding ignored. One that was misspelt in an edit would lose its value to the default."""
    if isinstance(written, dict):
        for key, item in written.items():
            here = f"{place}.{key}" if place else key
            if key not in decoded:
                if nearest := get_close_matches(key[:100].lower(), decoded, 1):
                    raise wrong_at(here, Refusal("There is no such key, though there is {key}.", key=nearest[0]))
                raise wrong_at(here, Refusal(_UNKNOWN_KEY))
            _require_known_keys(item, decoded[key], here)
    elif isinstance(written, list):
        for index, pair in enumerate(zip(written, decoded, strict=False)):
            _require_known_keys(pair[0], pair[1], f"{place}[{index}]")


def _clean_texts(value: Any) -> Any:
    """Clean every text as a command would have: on one line, and with no control characters. A file stays whole."""
    if isinstance(value, dict):
        return {key: item if key == "definition" else _clean_texts(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_clean_texts, value))
    return clean_text(value) if isinstance(value, str) else value


def _require_consistent(export: Export) -> None:
    """Check what the types cannot: names, ids, and what refers to what."""
    sizes = Counter(character.scene for character in export.characters)
    scenes, present = {scene.id for scene in export.scenes}, {character.id for character in export.characters}
    _require(PARTY in scenes, "scenes", N_("The party's scene, with the id {id}, is missing."), id=PARTY)
    ids: set[object] = set()
    for key in ("scenes", "characters", "known", "threats"):
        for index, entity in enumerate(getattr(export, key)):
            _require_new(ids, entity.id, f"{key}[{index}].id")
    _require_distinct_names(export.characters, "characters")
    _require_distinct_names(export.known, "known")
    _require_distinct_names(export.threats, "threats")
    for index, character in enumerate(export.characters):
        place, name = f"characters[{index}]", character.name
        # Not `parse_name`: a campaign can hold names of invisible letters from before those were refused.
        fits = bool(normalize(name[: limits.NAME])) and len(name) <= limits.NAME and "," not in name
        problem = N_("A character's name has from 1 to {limit} letters, and no comma.")
        _require(fits, f"{place}.name", problem, limit=limits.NAME)
        _require(character.scene in {None, *scenes}, f"{place}.scene", N_("There is no such scene."))
        if character.unseen:
            _require(character.scene is None, f"{place}.unseen", N_("Only a character on the bench can be unseen."))
        _require_distinct_names(character.notes, f"{place}.notes")
        for number, note in enumerate(character.notes):
            _require(bool(normalize(note.name)), f"{place}.notes[{number}].name", INVISIBLE)
    source_ids: set[object] = set()
    for index, scene in enumerate(export.scenes):
        most, problem = limits.CHARACTERS_IN_A_SCENE, N_("A scene holds {limit} characters at most.")
        _require(sizes[scene.id] <= most, f"scenes[{index}]", problem, limit=most)
        _require_distinct_names(scene.sources, f"scenes[{index}].sources")
        for number, source in enumerate(scene.sources):
            place = f"scenes[{index}].sources[{number}]"
            _require_new(source_ids, source.id, f"{place}.id")
            _require(source.id <= export.entries, f"{place}.id", N_("It is higher than `entries`."))
            listed = source.spared.union(source.only or ())
            _require(listed <= present, place, N_("It lists an unknown character as in range."))


def _require_valid_rows(ruleset: Ruleset, export: Export) -> None:
    keys: set[object] = set()
    for index, row in enumerate(export.rows):
        _require(row.key in ruleset.own_rows, f"rows[{index}].key", _UNKNOWN_KEY)
        _require_new(keys, row.key, f"rows[{index}].key")
        try:
            if row.name:
                rows.free_name(ruleset, export.rows[:index], row.key, row.name)
        except Refusal as refusal:
            raise wrong_at(f"rows[{index}].name", refusal) from None


def _require_distinct_names(things: Iterable[Any], place: str) -> None:
    names: set[object] = set()
    for index, thing in enumerate(things):
        _require_new(names, normalize(thing.name[: limits.NAME]), f"{place}[{index}].name")


def _require_new(seen: set[object], value: object, place: str) -> None:
    _require(value not in seen, place, N_("It is used twice."))
    seen.add(value)


def _require(holds: bool, place: str, problem: str, **values: object) -> None:
    if not holds:
        raise wrong_at(place, Refusal(problem, **values))
