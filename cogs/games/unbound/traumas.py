"""/unbound trauma."""

from typing import cast

from msgspec.structs import replace

from cogs.games.unbound import options
from cogs.games.unbound.insanities import point_menu
from cogs.games.unbound.options import BRIEF, Days, bearer
from cogs.games.unbound.proposals import EXAMPLES, form_for, read_form
from cogs.games.unbound.terms import TRAUMA_MEANINGS
from cogs.kit import completion
from cogs.kit.act import Act
from cogs.kit.card import Button, Card, Control, control_id, note
from cogs.kit.commands import Modifier, command, control
from cogs.kit.entry_card import entry_card
from cogs.kit.game_cog import GameGroup
from cogs.kit.look import Look
from cogs.kit.text import plain
from cogs.kit.visit import Visit
from rules import calls
from rules.campaign import Character
from rules.games.unbound import edits
from rules.games.unbound import trauma as rules
from rules.games.unbound.checks import TriggerCheck
from rules.games.unbound.sheet import Proposal
from rules.games.unbound.tables import TRAUMA_TYPES, TraumaType
from rules.journal import Viewer
from rules.names import find, listed
from rules.refusal import Refusal


def examples(look: Look) -> list[completion.Suggestion]:
    kind = look.caller.interaction.namespace.type
    return [(f"{e.name}: {e.notes}", e.name) for e in EXAMPLES if kind in (None, e.type)]


ANY = {"trauma": options.traumas()}
FIELDS = completion.from_campaign(lambda look: [(f"{f.name}: {f.meaning}", f.name) for f in edits.TRAUMA_FIELDS])


class Traumas(GameGroup, name="trauma", description="Lasting marks: proposing, triggering and treating them."):
    under = "unbound"

    @command(
        "GM: write a Trauma in a form, for the player to accept or decline.",
        choices={"type_": {kind: f"{kind.title()}: {meaning}" for kind, meaning in TRAUMA_MEANINGS.items()}},
        suggest={"example": completion.from_campaign(examples)},
        options={**BRIEF, "type_": "What kind it is.", "example": "A starting point to fill the form."},
    )
    async def propose(self, visit: Visit, type_: str, character: str | None = None, example: str | None = None) -> None:
        look = await visit.look(gm=True)
        start = find((e for e in EXAMPLES if e.type == type_), example, "example of that type") if example else None
        await visit.reply.ask(form_for(look.campaign, look.character(character), cast(TraumaType, type_), start))

    @control("unbound-offer", "Trauma or Insanity")
    async def offer(self, visit: Visit, character: int | None = None) -> None:
        look = await visit.look(gm=True)
        struck, lines = look.clicked(character or visit.chosen[0]), []
        controls: list[Control] = [point_menu(look.campaign, struck)]
        for index, kind in enumerate(TRAUMA_TYPES):
            names = listed((example.name for example in EXAMPLES if example.type == kind), "or")
            lines.append(f"**{kind.title()}**: {TRAUMA_MEANINGS[kind]}. Such as *{names}*.")
            controls.append(Button(kind.title(), control_id("unbound-form", look.campaign.id, struck.id, index)))
        advice = "Propose a Trauma, add Insanity, do both or do neither. Shape a Trauma with the player."
        await visit.show(note(advice, "", *lines, title=f"For {plain(struck.name)}", controls=controls))

    @control("unbound-form", "Propose a Trauma")
    async def open_form(self, visit: Visit, character: int, kind: int) -> None:
        look = await visit.look(gm=True)
        await visit.reply.ask(form_for(look.campaign, look.clicked(character), TRAUMA_TYPES[kind]))

    @control("unbound-propose", "Propose a Trauma")
    async def submit(self, visit: Visit, character: int, kind: int) -> None:
        async with visit.act(gm=True) as act:
            offered = act.clicked(character)
            trauma = read_form(offered.sheet, TRAUMA_TYPES[kind], visit.form)
            act.table.play(offered, rules.propose, Proposal(act.table.number, trauma))
            act.draw = lambda viewer: _proposal_card(act, offered, viewer)

    @control("unbound-accept", "Accept")
    async def accept(self, visit: Visit, character: int, proposal: int) -> None:
        async with visit.act(card=proposal) as act:
            offered = act.clicked(character)
            if act.campaign.owner_of(character) not in (visit.person, None):
                raise Refusal("Only the player of {} can accept a Trauma. Decline withdraws it.", offered.name)
            act.table.join_call(proposal)
            act.table.play(offered, rules.accept, proposal)
        await _keep_card(visit, act, proposal)

    @control("unbound-decline", "Decline")
    async def decline(self, visit: Visit, character: int, proposal: int) -> None:
        async with visit.act(card=proposal) as act:
            act.table.join_call(proposal)
            withdrawn = act.campaign.owner_of(character) != visit.person
            act.table.apply(act.clicked(character), rules.decline, proposal, withdrawn=withdrawn)
        await _keep_card(visit, act, proposal)

    @command(
        "Fire a Trigger. A resistible one gets a check first.",
        suggest={"trauma": options.traumas(only="trigger")},
        options=BRIEF,
    )
    async def trigger(self, visit: Visit, trauma: str, character: str | None = None, rolled: str | None = None) -> None:
        async with visit.act() as act:
            table, struck = act.table, bearer(act, character, trauma)
            trigger = rules.trigger_called(struck.sheet, trauma)
            table.require_in_play(struck)
            with act.rolled(rolled, struck):
                if not trigger.resistible:
                    table.play(struck, rules.fire, trigger.name)
                elif rolled or act.campaign.owner_of(struck.id) == visit.person:
                    calls.roll_new(table, struck, TriggerCheck(trigger.name))
                else:
                    calls.call(table, [struck], TriggerCheck(trigger.name))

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
            act.table.apply(bearer(act, character, trauma), rules.remove, trauma)

    @command(
        "GM: change a Trauma's notes, effect or progress.",
        suggest={**ANY, "field": FIELDS},
        options={**BRIEF, "field": "What to change.", "value": "Its new value."},
    )
    async def edit(self, visit: Visit, trauma: str, field: str, value: str, character: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            act.table.apply(bearer(act, character, trauma), edits.edit_trauma, trauma, field, value)


def _proposal_card(act: Act, character: Character, viewer: Viewer) -> Card:
    card = entry_card(act.campaign, act.voice, [act.table.entry("")], viewer)
    assert card
    player = act.campaign.owner_of(character.id)
    return replace(card, pings=[player] if player and player != act.caller.person else [])


async def _keep_card(visit: Visit, act: Act, proposal: int) -> None:
    """So that an undo of the answer finds the card, and gives it its buttons back."""
    if message := visit.interaction.message:
        await visit.store.set_card(act.campaign.id, proposal, visit.channel, message.id)
