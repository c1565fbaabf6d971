"""Write the file of /privacy export: what is stored about one person, without what the game hides from them."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from cogs.core.text_exports import in_parts, told
from cogs.core.ui.markdown import plain_text
from cogs.core.ui.party_card import sheet_lines
from cogs.core.ui.renderer import Renderer
from data.cleanup.erasure import characters_of
from data.records.journal import entries_of
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.model.journal import Entry, Viewer
from rules.model.ruleset import RuleContext

NOWHERE = 0

Record = dict[str, object]


def write_user_export(
    path: Path, person: int, campaigns: Sequence[tuple[Campaign, Renderer]], size: int
) -> list[bytes]:
    """Return JSON files of at most `size` bytes, each whole by itself. Ids are text, which no JSON reader rounds."""
    records = (
        record
        for campaign, renderer in campaigns
        for record in _records(path, person, campaign, renderer.for_campaign(campaign))
    )
    blocks = (b",\n" + msgspec.json.format(msgspec.json.encode(record)) for record in records)
    head = f'{{"format": "dismay-person", "version": 1, "person": "{person}", "records": ['.encode()
    return [head + b"".join(part)[1:] + b"\n]}\n" for part in in_parts(blocks, size)]


def _records(path: Path, person: int, campaign: Campaign, renderer: Renderer) -> Iterator[Record]:
    info, theirs = campaign.info, characters_of(campaign, person)
    gm, key = person in info.gms, {"campaign": str(campaign.id)}
    yield {
        "kind": "campaign",
        **key,
        "name": info.name,
        "server": str(info.guild),
        "ruleset": info.ruleset,
        "you_made_it": info.founder == person,
        "you_are_a_gm": gm,
    }
    last_seen: dict[int, Character] = {}
    for entry in entries_of(path, campaign, snapshots=not theirs.isdisjoint(campaign.tombstones)):
        last_seen |= {i.before.id: i.before for i in entry.snapshots if isinstance(i.before, Character)}
        if record := _entry(campaign, renderer, entry, person, theirs):
            yield {"kind": "entry", **key, **record}
    visible = Viewer(NOWHERE, person, gm).view_of(campaign)
    for number in sorted(theirs):
        deleted = number not in campaign.characters
        character = last_seen.get(number) if deleted else campaign.characters[number]
        character = character.for_players(campaign.hidden_names) if character and not gm else character
        context = visible.rule_context(character) if character and not deleted else RuleContext(campaign.settings)
        reader = Audience.GMS if gm else Audience.OWNER
        sheet = sheet_lines(visible, renderer, character, context, reader) if character else []
        stats = campaign.ruleset.stats_of(character.sheet) if character and visible.shows_numbers(number) else None
        yield {
            "kind": "character",
            **key,
            "name": campaign.name_of(number),
            "active": campaign.owners[number].active and not deleted,
            "deleted": deleted,
            "stats": stats,
            "sheet": list(map(plain_text, filter(None, sheet))),
            "notes": character.notes if character else (),
        }


def _entry(campaign: Campaign, renderer: Renderer, entry: Entry, person: int, theirs: set[int]) -> Record | None:
    """Return an entry's record: what they were shown of their own action, or what concerns them of another's."""
    acted, named = entry.actor == person, entry.subject == person
    viewer = Viewer(entry.channel if acted or named else NOWHERE, person, person in campaign.info.gms)
    facts = [fact for fact in viewer.sees(campaign, entry) if acted or named or fact.character in theirs]
    if not (acted or named or facts):
        return None
    return {
        "number": entry.number,
        "time": datetime.fromtimestamp(entry.at, UTC),
        "action": entry.action,
        "by_you": acted,
        "done_to_you": named,
        "channel": str(entry.channel) if acted else None,
        "interaction": str(entry.interaction) if acted else None,
        "reason": entry.reason if viewer.sees_reason(entry) else None,
        "text": list(map(plain_text, told(campaign, renderer, entry, facts, viewer))),
    }
