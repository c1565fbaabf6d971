"""The buttons on a call's card, and /call for when the card is out of reach."""

from collections.abc import Iterable

from discord import app_commands

from cogs.kit.act import Act
from cogs.kit.card import Button, Control, Menu, Option, control_id, note
from cogs.kit.commands import Cog, command, control
from cogs.kit.entry_card import entry_card
from cogs.kit.form import Blank, Form
from cogs.kit.look import Look
from cogs.kit.visit import Visit
from rules import calls
from rules.campaign import Character
from rules.refusal import Refusal

BLANKS = 5
OPTIONS = 25


class Calls(Cog):
    call = app_commands.Group(name="call", description="GM: repost or cancel open calls, or excuse someone from them.")

    @control("roll", "Roll")
    async def roll(self, visit: Visit, call: int) -> None:
        async with visit.act(card=call) as act:
            for character in _own(act, call):
                calls.roll_call(act.table, character, call)

    @control("rest", "Roll for the rest")
    async def roll_for_the_rest(self, visit: Visit, call: int) -> None:
        async with visit.act(gm=True, card=call) as act:
            for character in _waiting(act, call):
                calls.roll_call(act.table, character, call)

    @control("dice", "Enter my dice")
    async def ask_for_dice(self, visit: Visit, call: int) -> None:
        look = await visit.look()
        look.require_table_dice()
        waiting = _waiting(look, call) if look.gm else _own(look, call)
        waiting.sort(key=lambda character: look.campaign.owner_of(character.id) != visit.person)
        hint = "Faces in order, such as 14 3"
        blanks = [Blank(str(c.id), c.name, hint, required=len(waiting) == 1) for c in waiting[:BLANKS]]
        title = "Enter my dice" if len(waiting) <= BLANKS else f"Enter my dice ({BLANKS} of {len(waiting)})"
        await visit.reply.ask(Form(title, control_id("faces", look.campaign.id, call), blanks))

    @control("faces", "Enter my dice")
    async def enter_dice(self, visit: Visit, call: int) -> None:
        async with visit.act(card=call) as act:
            waiting = _waiting(act, call)
            for key, faces in visit.form.items():
                if faces.strip():
                    character = act.clicked(int(key))
                    if character not in waiting:
                        raise Refusal("{} has already rolled, so none of your dice were used.", character.name)
                    with act.rolled(faces, character):
                        calls.roll_call(act.table, character, call)

    @control("details", "Details")
    async def details(self, visit: Visit, call: int) -> None:
        await _show_in_full(visit, await visit.look(), call)

    @control("gm", "For the GM")
    async def for_the_gm(self, visit: Visit, call: int) -> None:
        await _show_in_full(visit, await visit.look(gm=True), call)

    @control("manage", "Excuse or cancel")
    async def manage(self, visit: Visit, call: int) -> None:
        look = await visit.look(gm=True)
        waiting, campaign = _waiting(look, call), look.campaign.id
        options = [Option(character.name, character.id) for character in waiting[:OPTIONS]]
        controls: list[Control] = [
            Menu("Excuse whom?", control_id("excuse", campaign, call), options, many=True),
            Button("Repost", control_id("repost", campaign, call)),
            Button("Cancel the call", control_id("cancel", campaign, call), danger=True),
        ]
        text = "Whoever is excused does not roll. Cancelling excuses all who are left, and what was rolled stands."
        await visit.show(note(text, "/call excuse takes anyone by name.", title=f"Call #{call}", controls=controls))

    @control("excuse", "Excuse")
    async def excuse_chosen(self, visit: Visit, call: int) -> None:
        async with visit.act(gm=True) as act:
            _excuse(act, [c for c in _waiting(act, call) if c.id in visit.chosen], {call})

    @control("cancel", "Cancel the call")
    async def cancel_clicked(self, visit: Visit, call: int) -> None:
        async with visit.act(gm=True) as act:
            _excuse(act, _waiting(act, call), {call})

    @control("repost", "Repost")
    async def repost_clicked(self, visit: Visit, call: int) -> None:
        look = await visit.look(gm=True)
        _waiting(look, call)
        await self._repost(visit, look, [call])

    @command("GM: post this channel's open call again at the bottom, and remind those who owe.", group=call)
    async def repost(self, visit: Visit) -> None:
        look = await visit.look(gm=True)
        calls_open = _open_here(look)
        if not all(map(look.open_to_table, calls_open.values())):
            visit.confirm("That call was made where not everyone here can see. Show its card here?", "Repost here")
        await self._repost(visit, look, sorted(calls_open))

    @command(
        "GM: let characters off the tests that they owe.",
        group=call,
        options={"who": "Names, with commas between."},
    )
    async def excuse(self, visit: Visit, who: str) -> None:
        async with visit.act(gm=True) as act:
            excused = act.who(who)
            _excuse(act, excused, {owed.call for character in excused for owed in character.owed})

    @command("GM: cancel this channel's open calls. What was rolled stands.", group=call)
    async def cancel(self, visit: Visit) -> None:
        async with visit.act(gm=True) as act:
            _excuse(act, list(act.campaign.characters.values()), set(_open_here(act)))

    async def _repost(self, visit: Visit, look: Look, numbers: Iterable[int]) -> None:
        if look.nearest_scene.id in look.campaign.pauses:
            raise Refusal("The scene is paused, so calls wait. Use /scene resume first.")
        for number in numbers:
            await self.road.cards.repost(look.campaign.charter, number, visit.reply, visit.channel)


def _waiting(look: Look, call: int) -> list[Character]:
    if waiting := look.campaign.owing(call):
        return waiting
    raise Refusal("That card is outdated: nobody owes a roll on it any more.")


def _own(look: Look, call: int) -> list[Character]:
    if own := [c for c in _waiting(look, call) if look.campaign.owner_of(c.id) == look.caller.person]:
        return own
    if look.gm:
        raise Refusal("None of your own characters has to roll here. For the players, press **Roll for the rest**.")
    raise Refusal("You have nothing to roll on this card.")


def _open_here(look: Look) -> dict[int, int | None]:
    """This channel's open calls, each with its channel. If it has none, those that its scene owes elsewhere."""
    campaign = look.campaign
    here = [o for character in campaign.characters.values() for o in character.owed if o.channel == look.caller.channel]
    if owed := here or [o for character in campaign.members(look.nearest_scene.id) for o in character.owed]:
        return {test.call: test.channel for test in owed}
    raise Refusal("No call is open in this channel. /party show says who owes a roll.")


def _excuse(act: Act, characters: Iterable[Character], numbers: set[int]) -> None:
    for character in characters:
        calls.drop(act.table, character, lambda owed: owed.call in numbers, excused=True)


async def _show_in_full(visit: Visit, look: Look, call: int) -> None:
    entries = await visit.store.journal.call(look.campaign, call)
    card = entry_card(look.campaign, look.voice, entries, look.viewer, in_full=True) if entries else None
    await visit.show(card or note("There is nothing more to show."))
