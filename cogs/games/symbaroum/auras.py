"""/dismay: auras on a channel."""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from discord import app_commands

from cogs.charts.forecast import charted_forecast
from cogs.games.symbaroum.forecast_card import forecast_card, warning_card
from cogs.games.symbaroum.terms import RANGES, dismay
from cogs.kit import completion
from cogs.kit.act import Act
from cogs.kit.card import note
from cogs.kit.commands import Name, command, control
from cogs.kit.game_cog import GameGroup
from cogs.kit.look import Look
from cogs.kit.party_card import source_line
from cogs.kit.text import signed
from cogs.kit.visit import Visit
from rules import sources
from rules.campaign import Campaign, Character, Gone, Known, Scene
from rules.games.symbaroum.dismay import face_auras
from rules.games.symbaroum.forecast import MOST_TURNS, expose, forecast
from rules.games.symbaroum.sheet import Aura, DespairTest
from rules.games.symbaroum.tables import DISMAY, Level
from rules.names import as_name, find, fold, named
from rules.refusal import Refusal
from rules.ruleset import Source

LEVELS = {level: f"{dismay(level)} ({signed(row.modifier)}): {RANGES[level]}" for level, row in DISMAY.items()}
WARN_WITHIN_TURNS = 3
WARN_FROM = Fraction(1, 4)


def known_creatures(look: Look) -> list[completion.Suggestion]:
    look.require_gm()
    newest_first = sorted(look.campaign.known.values(), key=lambda known: -known.version)
    return [completion.hinted(known.name, dismay(known.detail.level)) for known in newest_first]


def present_creatures(look: Look) -> list[completion.Suggestion]:
    look.require_gm()
    return [completion.hinted(aura.name, dismay(aura.detail.level)) for aura in look.nearest_scene.sources]


PRESENT = {"creature": completion.from_campaign(present_creatures)}


class Auras(
    GameGroup,
    name="dismay",
    description="Symbaroum: auras of Dismay, which test everyone in range each turn.",
):
    @command(
        "GM: put an aura of Dismay on this channel. Its first call starts at once.",
        choices={"level": LEVELS},
        suggest={"creature": completion.from_campaign(known_creatures)},
        options={
            "level": "How strong the aura is.",
            "creature": "Whose aura it is. Naming one that is here already changes it.",
            "who": "Those in range, with commas between. If left out, everyone, late arrivals too.",
            "hidden": "Keep the creature's name from the players. A creature hidden before stays hidden.",
        },
    )
    async def apply(
        self,
        visit: Visit,
        level: int,
        creature: Name | None = None,
        who: str | None = None,
        hidden: bool | None = None,
    ) -> None:
        async with visit.act(gm=True) as act:
            aura, scene = Aura(cast(Level, level)), act.scene()
            name = as_name(creature) if creature else dismay(aura.level)
            hidden = _was_hidden(act.campaign, name) if hidden is None else hidden
            source = sources.raise_source(
                act.table, scene, name, aura, who=act.who(who) if who else None, hidden=hidden
            )
            if creature:
                sources.remember(act.table, source)
            _face(act, [c for c in act.campaign.members(scene.id) if source.reaches(c.id)])
        await _warn_if_deadly(visit, act.campaign, scene.id)

    @command(
        "GM: see in private what an aura would do, as exact chances of Trauma and loss by each turn.",
        called="forecast",
        choices={"level": LEVELS},
        options={
            "level": "How strong the aura would be.",
            "turns": f"How far to look ahead, up to {MOST_TURNS} turns. 5, if left out.",
            "who": "Those in range, with commas between. Everyone in the scene, if left out.",
        },
    )
    async def forecast_(
        self, visit: Visit, level: int, turns: app_commands.Range[int, 1, MOST_TURNS] = 5, who: str | None = None
    ) -> None:
        look, strength = await visit.look(gm=True), cast(Level, level)
        chosen = look.who(who)
        party = expose(look.campaign, look.campaign.living(chosen), strength)
        if not party:
            raise Refusal("Everyone you named is already lost. Name someone in play, or leave out `who`.")
        figures, chart = await visit.road.worker.run(charted_forecast, dismay(strength), party, turns)
        await visit.show(forecast_card(strength, party, figures, chart, [c.name for c in chosen if c.sheet.lost]))

    @command(
        "GM: say who is in range of an aura. Everyone else is out of it.",
        called="range",
        suggest=PRESENT,
        options={
            "who": "Those in range, with commas between.",
            "creature": "Which aura, if there are several.",
        },
    )
    async def range_(self, visit: Visit, who: str, creature: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            scene = act.scene()
            _face(act, sources.set_reach(act.table, scene, _aura(scene, creature), act.who(who)))

    @control("range", "Who is in range?")
    async def pick_range(self, visit: Visit, card: int, aura_id: int) -> None:
        async with visit.act(gm=True, card=card) as act:
            scene = act.campaign.scene_in(visit.channel)
            aura = next((aura for aura in scene.sources if aura.id == aura_id), None) if scene else None
            if scene is None or aura is None or scene.beat > card:
                raise Refusal("That card is outdated. Use the newest one, or /dismay range.")
            act.table.join_call(card)
            chosen = [character for character in act.campaign.members(scene.id) if character.id in visit.chosen]
            _face(act, sources.set_reach(act.table, scene, aura, chosen))

    @command(
        "GM: end an aura. Dread dice run on.",
        suggest=PRESENT,
        options={"creature": "Which aura. All in this channel, if left out."},
    )
    async def lift(self, visit: Visit, creature: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            _require_auras(act.nearest_scene)
            scene = act.scene()
            sources.end_sources(act.table, scene, [_aura(scene, creature)] if creature else scene.sources)

    @command("List the auras in this channel's scene, and whom they reach.", called="list")
    async def list_(self, visit: Visit) -> None:
        look = await visit.look()
        scene = look.nearest_scene
        if not look.gm and not look.open_to_table(scene.channel):
            raise Refusal("The party's scene is in another channel. Use /dismay list there.")
        lines = [f"◆ {source_line(look.campaign, look.voice, scene, aura, gm=look.gm)}" for aura in scene.sources]
        await visit.show(note(*lines or ["There is no aura here. A GM starts one with /dismay apply."], title="Auras"))


def _face(act: Act, characters: Sequence[Character]) -> None:
    for character in act.campaign.living(characters):
        act.table.play(character, face_auras)


async def _warn_if_deadly(visit: Visit, campaign: Campaign, scene: int) -> None:
    """The call is out by now. Three turns take a few milliseconds, unless Despair tests are owed as well."""
    in_range = [c for c in campaign.living(campaign.members(scene)) if campaign.around(c).sources]
    try:
        party = expose(campaign, in_range)
    except Refusal as refusal:
        raise refusal.within("The aura is in place, but its danger was not worked out. ") from None
    if any(isinstance(test, DespairTest) for exposed in party for test in exposed.owed):
        figures = await visit.road.worker.run(forecast, party, WARN_WITHIN_TURNS)
    else:
        figures = forecast(party, WARN_WITHIN_TURNS)
    if figures.anyone_lost[-1] >= WARN_FROM:
        await visit.show(warning_card(figures))


def _was_hidden(campaign: Campaign, name: str) -> bool:
    """Whether this name, or one that it begins, has been kept from the players."""
    if known := named(campaign.known.values(), name):
        return known.hidden
    met: list[Known | Gone] = [*campaign.known.values(), *campaign.gone.values()]
    return any(creature.hidden and fold(creature.name).startswith(fold(name)) for creature in met)


def _require_auras(scene: Scene) -> None:
    if not scene.sources:
        raise Refusal("There is no aura in this scene. Start one with /dismay apply.")


def _aura(scene: Scene, creature: str | None) -> Source:
    _require_auras(scene)
    if creature is None and len(scene.sources) > 1:
        raise Refusal("There are several auras here, so name the `creature`. /dismay list shows them.")
    return find(scene.sources, creature, "aura") if creature else scene.sources[0]
