"""/unbound trauma."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast

from cachetools import TTLCache
from msgspec.structs import replace

from cogs.games.unbound import options
from cogs.games.unbound.asking import ask
from cogs.games.unbound.insanities import point_menu
from cogs.games.unbound.options import BRIEF, Days, bearer
from cogs.games.unbound.proposals import EXAMPLES, form_for, read_form
from cogs.games.unbound.sheet import trauma_lines
from cogs.games.unbound.terms import TRAUMA_MEANINGS, quoted
from cogs.kit import completion
from cogs.kit.act import Act
from cogs.kit.card import REFUSED, Button, Card, Control, control_id, note
from cogs.kit.commands import Modifier, command, control
from cogs.kit.entry_card import entry_card
from cogs.kit.game_cog import GameGroup
from cogs.kit.look import Look
from cogs.kit.text import explained, plain
from cogs.kit.visit import Visit
from rules.campaign import Character
from rules.games.unbound import edits
from rules.games.unbound import trauma as rules
from rules.games.unbound.checks import TriggerCheck
from rules.games.unbound.sheet import Proposal
from rules.games.unbound.tables import TRAUMA_TYPES, TraumaType
from rules.journal import Viewer
from rules.names import find, tidy
from rules.refusal import Refusal


def examples(look: Look) -> list[completion.Suggestion]:
    kind = look.caller.interaction.namespace.type
    return [completion.hinted(e.name, e.notes) for e in EXAMPLES if kind in (None, e.type)]


ANY = {"trauma": options.traumas()}
DRAFTS, DRAFT_SECONDS = 1000, 60 * 60


class Traumas(GameGroup, name="trauma", description="Lasting marks: proposing, triggering and treating them."):
    under = "unbound"

    def __init__(self) -> None:
        super().__init__()
        self.drafts: TTLCache[int, dict[str, str]] = TTLCache(DRAFTS, DRAFT_SECONDS)
        """What was typed in each refused form. Discord cannot answer a form with a form, so a button reopens it."""

    @command(
        "GM: write a Trauma in a form, for the player to accept or decline.",
        choices={"type_": {kind: f"{kind.title()}: {meaning}" for kind, meaning in TRAUMA_MEANINGS.items()}},
        suggest={"example": completion.from_campaign(examples)},
        options={**BRIEF, "type_": "What kind it is.", "example": "A starting point to fill the form."},
    )
    async def propose(self, visit: Visit, type_: str, character: str | None = None, example: str | None = None) -> None:
        look = await visit.look(gm=True)
        start = find((e for e in EXAMPLES if e.type == type_), example, "example of that type").typed if example else {}
        await visit.reply.ask(form_for(look.campaign, look.character(character), cast(TraumaType, type_), start))

    @control("unbound-offer", "Trauma or Insanity")
    async def offer(self, visit: Visit, character: int | None = None) -> None:
        look = await visit.look(gm=True)
        struck, lines = look.clicked(character or visit.chosen[0]), []
        controls: list[Control] = [point_menu(look.campaign, struck)]
        for index, kind in enumerate(TRAUMA_TYPES):
            lines.append(f"**{kind.title()}**: {TRAUMA_MEANINGS[kind]}.")
            controls.append(Button(kind.title(), control_id("unbound-form", look.campaign.id, struck.id, index)))
        advice = "Propose a Trauma, add Insanity, do both or do neither. Shape a Trauma with the player."
        await visit.show(note(advice, "", *lines, title=f"For {plain(struck.name)}", controls=controls))

    @control("unbound-form", "Propose a Trauma")
    async def open_form(self, visit: Visit, character: int, kind: int, draft: int | None = None) -> None:
        look = await visit.look(gm=True)
        typed = {} if draft is None else self.drafts.get(draft)
        if typed is None:
            raise Refusal("That form is no longer kept. Start again with /unbound trauma propose.")
        await visit.reply.ask(form_for(look.campaign, look.clicked(character), TRAUMA_TYPES[kind], typed))

    @control("unbound-propose", "Propose a Trauma")
    async def submit(self, visit: Visit, character: int, kind: int) -> None:
        campaign = (await visit.look(gm=True)).campaign
        try:
            async with visit.act(gm=True) as act:
                offered = act.clicked(character)
                trauma = read_form(offered.sheet, TRAUMA_TYPES[kind], visit.form)
                act.table.play(offered, rules.propose, Proposal(act.table.number, trauma))
                act.draw = lambda viewer: _proposal_card(act, offered, viewer)
        except Refusal as refusal:
            draft = visit.interaction.id
            self.drafts[draft] = visit.form
            back = Button("Back to the form", control_id("unbound-form", campaign.id, character, kind, draft), True)
            notes = [f"Your notes: {line}" for line in quoted(tidy(visit.form.get("notes", "")))]
            await visit.show(note("Nothing was proposed.", explained(refusal), *notes, colour=REFUSED, controls=[back]))

    @control("unbound-accept", "Accept")
    async def accept(self, visit: Visit, character: int, proposal: int) -> None:
        async with _answering(visit, proposal) as act:
            offered = act.clicked(character)
            if act.campaign.owner_of(character) not in (visit.person, None):
                raise Refusal("Only the player of {} can accept a Trauma. Decline withdraws it.", offered.name)
            act.table.play(offered, rules.accept, proposal)

    @control("unbound-decline", "Decline")
    async def decline(self, visit: Visit, character: int, proposal: int) -> None:
        async with _answering(visit, proposal) as act:
            withdrawn = act.campaign.owner_of(character) != visit.person
            act.table.apply(act.clicked(character), rules.decline, proposal, withdrawn=withdrawn)

    @command("Show one Trauma in full, to you alone.", suggest=ANY, options=BRIEF)
    async def show(self, visit: Visit, trauma: str, character: str | None = None) -> None:
        look = await visit.look()
        marked = bearer(look, character, trauma)
        lines = trauma_lines(rules.trauma_called(marked.sheet, trauma), look.campaign.settings, notes=True)
        await visit.show(note(*lines, title=plain(marked.name), colour=look.voice.colour))

    @command(
        "Fire a Trigger. A resistible one gets a check first.",
        suggest={"trauma": options.traumas(only="trigger")},
        options=BRIEF,
    )
    async def trigger(self, visit: Visit, trauma: str, character: str | None = None, rolled: str | None = None) -> None:
        async with visit.act() as act:
            struck = bearer(act, character, trauma)
            trigger = rules.trigger_called(struck.sheet, trauma)
            if trigger.resistible:
                ask(act, struck, TriggerCheck(trigger.name), rolled)
            else:
                with act.rolled(rolled, struck):
                    act.table.play(struck, rules.fire, trigger.name)

    @command(
        "Work on removing a Trauma.", suggest=ANY, choices=options.TREATMENT_CHOICES, options=options.TREATMENT_OPTIONS
    )
    async def treat(
        self,
        visit: Visit,
        trauma: str,
        way: str,
        bonus: Modifier = 0,
        days: Days | None = None,
        result: str | None = None,
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        async with visit.act() as act:
            treated = bearer(act, character, trauma)
            with act.rolled(rolled, treated):
                act.table.play(treated, rules.treat, trauma, options.treatment(act, way, bonus, days, result))

    @command(
        "GM: raise a Trauma's DC.",
        suggest=ANY,
        options={**BRIEF, "chronic": "Turn an Acute one Chronic instead."},
    )
    async def worsen(self, visit: Visit, trauma: str, chronic: bool = False, character: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            act.table.apply(bearer(act, character, trauma), rules.worsen, trauma, chronic=chronic)

    @command("GM: turn a Chronic Trauma Acute, or lower another's DC.", suggest=ANY, options=BRIEF)
    async def ease(self, visit: Visit, trauma: str, character: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            act.table.apply(bearer(act, character, trauma), rules.ease, trauma)

    @command(
        "GM: remove a Trauma outright, or withdraw a proposal.",
        suggest={"trauma": options.traumas(proposed=True)},
        options=BRIEF,
    )
    async def remove(self, visit: Visit, trauma: str, character: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            act.table.apply(bearer(act, character, trauma, proposed=True), rules.remove, trauma)

    @command(
        "GM: change a Trauma's notes, effect or progress.",
        suggest={**ANY, "field": options.fields(edits.TRAUMA_FIELDS)},
        options={**BRIEF, "field": "What to change.", "value": "Its new value."},
    )
    async def edit(self, visit: Visit, trauma: str, field: str, value: str, character: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            act.table.apply(bearer(act, character, trauma), edits.edit_trauma, trauma, field, value)


@asynccontextmanager
async def _answering(visit: Visit, proposal: int) -> AsyncIterator[Act]:
    """An answer on the proposal's card fills that card. One from the private sheet gets a card of its own."""
    on_card = not (visit.interaction.message and visit.interaction.message.flags.ephemeral)
    async with visit.act(card=proposal if on_card else None) as act:
        act.outdates.add(proposal)
        if on_card:
            act.table.join_call(proposal)
        yield act


def _proposal_card(act: Act, character: Character, viewer: Viewer) -> Card:
    card = entry_card(act.campaign, act.voice, [act.table.entry("")], viewer)
    assert card
    player = act.campaign.owner_of(character.id)
    return replace(card, pings=[player] if player and player != act.caller.person else [])
