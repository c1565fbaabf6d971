"""The buttons that follow a roll: reactions, a table's row, the name of a list's entry, and who is nearby."""

from collections.abc import Iterable
from zlib import crc32

from cogs.core.request.context import ActionContext, CampaignContext, Context
from cogs.core.request.decorators import control
from cogs.core.ui.card import Button, Card, Menu, Option, control_id, text_card
from cogs.core.ui.i18n import N_, _, and_list, translate
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import bold, escape
from cogs.core.ui.modal import Form, SelectField, TextField
from cogs.games.system.event_text import row_lines
from cogs.games.system.renderer import for_gm
from cogs.games.system.terms import label, text
from rules import limits
from rules.games.system import actions, edits
from rules.games.system.edits import NOTHING_TO_CHOOSE
from rules.games.system.ruleset import System
from rules.games.system.sheet import ReactionsOffered
from rules.model.campaign import Character
from rules.refusal import Refusal

LOOK_BACK = 30
"""How many of a character's entries are searched for the roll that a reaction changes."""
_NOBODY, _PICKED, _EVERYONE = range(3)
_TOO_LATE = N_(
    "{name} cannot do that now. It only works right after a roll that allows it, before anything else happens to them."
)


class Choices:
    """A control names a key of the file by its checksum."""

    @control("system-react", "a roll's button")
    async def start_reaction(self, ctx: Context, character: int, reaction: int, offer: int, real_dice: int) -> None:
        """Take a reaction, after asking for any entry that it picks and, if the roll had real dice, for new ones."""
        campaign_ctx = await ctx.campaign()
        system, roller, key = _open_reaction(campaign_ctx, character, reaction, offer)
        rules = system.shown.reactions[key]
        fields: list[TextField | SelectField] = []
        listed, with_scores = roller.sheet.entries, campaign_ctx.campaign.shows_numbers(roller.id)
        entries = {
            e.name: f"{e.name} {e.score}" if e.score and with_scores else e.name for e in listed if e.key == rules.pick
        }
        if rules.pick and len(entries) > 1:
            fields.append(SelectField("entry", translate(system.shown.lists[rules.pick].name), entries, required=True))
        if real_dice and (campaign_ctx.gm or campaign_ctx.campaign.settings.table_dice == "everyone"):
            hint = _("Your new dice, in the same order as on the card. Leave empty for the bot to roll.")
            fields.append(TextField("rolled", _("Real dice"), description=hint))
        if fields:
            form_id = control_id("system-reacted", campaign_ctx.campaign.id, character, reaction, offer)
            await ctx.responder.ask(Form(translate(rules.name), form_id, fields))
        else:
            await self._react(ctx, character, reaction, offer, {})

    @control("system-reacted", "a roll's button")
    async def submit_reaction(self, ctx: Context, character: int, reaction: int, offer: int) -> None:
        await self._react(ctx, character, reaction, offer, ctx.form)

    @control("system-choose", "Choose")
    async def offer_choice(self, ctx: Context, character: int, choice: int) -> None:
        campaign_ctx = await ctx.campaign()
        system, chooser, key = _open_choice(campaign_ctx, character, choice)
        campaign, rules = campaign_ctx.campaign, system.shown
        if key in rules.effects:
            await ctx.send_private(_nearby_card(campaign_ctx, system, chooser, key))
            return
        if key in rules.lists:
            name, about = translate(rules.lists[key].name), translate(rules.lists[key].text)
            field = TextField("name", name, required=True, longest=limits.NAME, description=about)
            await ctx.responder.ask(Form(name, control_id("system-named", campaign.id, character, choice), [field]))
            return
        table = rules.tables[key]
        open_rows = {row.name for row in system.values(chooser.sheet, campaign.settings).open_rows(key)}
        rows = [row for row in table.rows if row.name in open_rows]
        listed = [Option(translate(row.name), crc32(row.name.encode())) for row in rows]
        menu = Menu(translate(table.name), control_id("system-chosen", campaign.id, character, choice), listed)
        title = _("{table} for {name}", table=text(table.name), name=escape(chooser.name))
        lines = truncate_lines(row_lines(rows), 3500)
        await ctx.send_private(text_card(*lines, title=title, colour=rules.colour, controls=[menu]))

    @control("system-chosen", "Choose")
    async def pick_row(self, ctx: Context, character: int, choice: int) -> None:
        async with ctx.transaction() as action:
            name = _choose_row(action, character, choice, ctx.chosen[0])
        await ctx.responder.update(text_card(_("You chose {row}.", row=bold(translate(name)))))

    @control("system-row", "Choose")
    async def press_row(self, ctx: Context, character: int, choice: int, row: int, open_choices: int) -> None:
        """`open_choices` is how many the character had from this table, so that a second tap makes no second one."""
        async with ctx.transaction() as action:
            _system, chooser, key = _open_choice(action, character, choice)
            if chooser.sheet.choices.count(key) != open_choices:
                raise Refusal("That choice has been made already, so nothing was done.")
            _choose_row(action, character, choice, row)

    @control("system-named", "Choose")
    async def name_entry(self, ctx: Context, character: int, choice: int) -> None:
        async with ctx.transaction() as action:
            system, chooser, key = _open_choice(action, character, choice)
            action.tx.run_rule(chooser, lambda *state: edits.choose(system.play(*state), key, ctx.form["name"]))

    @control("system-near", "Who is near?")
    async def spread(self, ctx: Context, character: int, choice: int, whom: int) -> None:
        async with ctx.transaction(gm=True) as action:
            system, source, key = _open_choice(action, character, choice)
            reached = [other for other in _others(action, source) if whom == _EVERYONE or other.id in ctx.chosen]
            actions.spread(action.tx, system, source, key, reached)
        names = and_list(bold(other.name) for other in reached)
        await ctx.responder.update(text_card(_("You chose {row}.", row=names or _("Nobody"))))

    async def _react(self, ctx: Context, character: int, reaction: int, offer: int, form: dict[str, str]) -> None:
        async with ctx.transaction() as action:
            _system, roller, key = _open_reaction(action, character, reaction, offer)
            await react(action, roller, key, form.get("entry"), form.get("rolled", "").strip() or None)


async def react(action: ActionContext, character: Character, key: str, entry: str | None, rolled: str | None) -> None:
    """Take a reaction to a character's latest roll, which is judged again on its own card."""
    campaign, journal = action.campaign, action.ctx.store.journal
    if key in character.sheet.reactions:
        offered = ReactionsOffered(dict(character.sheet.offers)["roll"])
        async for earlier in journal.walk(campaign, action.viewer, character.id, campaign.entries, most=LOOK_BACK):
            facts = [] if earlier.undone else [f for f in action.viewer.sees(campaign, earlier) if not f.replaced_by]
            fact = next((f for f in facts if (f.character, f.event) == (character.id, offered)), None)
            if fact and (card := await journal.with_snapshots(campaign, fact.call or earlier.number)):
                history = await journal.history(campaign, card)
                with action.manual_dice(rolled, character):
                    actions.react(action.tx, history, character, key, entry)
                return
    # A GM's secret roll gets the same refusal, so that it is not given away.
    raise Refusal(_TOO_LATE, name=character.name)


def _open_reaction(
    campaign_ctx: CampaignContext, character: int, reaction: int, offer: int
) -> tuple[System, Character, str]:
    """Return who may take the reaction that a control names, and its key."""
    system, roller = campaign_ctx.campaign.ruleset, campaign_ctx.clicked(character)
    assert isinstance(system, System)
    values = system.values(roller.sheet, campaign_ctx.campaign.settings)
    key = _with_checksum(values.reactions, reaction)
    if key is None or values.offers.get("roll") != offer:
        raise Refusal(_TOO_LATE, name=roller.name)
    return system, roller, key


def _open_choice(campaign_ctx: CampaignContext, character: int, choice: int) -> tuple[System, Character, str]:
    """Return who has the open choice that a control names, and its key, if the user may make it."""
    system, chooser = campaign_ctx.campaign.ruleset, campaign_ctx.campaign.characters.get(character)
    assert isinstance(system, System)
    choices = system.values(chooser.sheet, campaign_ctx.campaign.settings).choices if chooser else ()
    key = _with_checksum(choices, choice)
    if key is None:
        raise Refusal(NOTHING_TO_CHOOSE)
    if for_gm(system.definition, key):
        campaign_ctx.require_gm()
    return system, campaign_ctx.clicked(character), key


def _choose_row(action: ActionContext, character: int, choice: int, row: int) -> str:
    """Give a character the row with this checksum, and return its name."""
    system, chooser, key = _open_choice(action, character, choice)
    rows = system.shown.tables[key].rows if key in system.shown.tables else ()
    name = _with_checksum((each.name for each in rows), row) or ""
    action.tx.run_rule(chooser, lambda *state: edits.choose(system.play(*state), key, name))
    return name


def _with_checksum(keys: Iterable[str], checksum: int) -> str | None:
    return next((key for key in keys if crc32(key.encode()) == checksum), None)


def _others(campaign_ctx: CampaignContext, source: Character) -> list[Character]:
    present = [] if source.scene is None else campaign_ctx.campaign.present(source.scene)
    return [character for character in present if character.id != source.id]


def _nearby_card(campaign_ctx: CampaignContext, system: System, source: Character, key: str) -> Card:
    def near_id(whom: int) -> str:
        return control_id("system-near", campaign_ctx.campaign.id, source.id, crc32(key.encode()), whom)

    question = _("Who is near {name}? They get: {effect}", name=bold(source.name), effect=label(system.shown, key))
    card = text_card(question, colour=system.shown.colour)
    if others := [Option(other.name, other.id) for other in _others(campaign_ctx, source)]:
        card.controls.append(Menu(_("Only these…"), near_id(_PICKED), others, many=True))
        card.controls.append(Button(_("Everyone in the scene"), near_id(_EVERYONE), primary=True))
    card.controls.append(Button(_("Nobody"), near_id(_NOBODY)))
    return card
