"""What /help and the demo say about a system, made from its file."""

from collections.abc import Mapping

from cogs.core.ui.i18n import N_, _, translate
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import escape
from cogs.core.ui.renderer import GameHelp
from cogs.games.system.event_text import row_lines
from cogs.games.system.terms import label, text
from rules.games.system.arguments import usual_options
from rules.games.system.definition import CheckRules, Definition, Stat, Table
from rules.games.system.ruleset import System

FOR_GMS = N_(
    "- /gm runs the game: calls for checks, conditions, turns, time and rest.\n"
    "- /frighten unleashes a threat from your bestiary.\n"
    "- /system download gives you the rules as a file, and /system replace takes your changes."
)
FOR_PLAYERS = N_(
    "Press **Roll** on a card when you owe a roll. /sheet has everything else, and starts a new roll under **Do "
    "something…**"
)
TOUR = (
    N_("As the GM, use /frighten and pick a threat."),
    N_("Change to a player, and press **Roll**. Press **Why?** for the arithmetic."),
    N_("As another player, press **My dice** and enter the worst dice you can. Frighten them until something gives."),
    N_("As a player, open /sheet. As the GM, open /gm, and try **Undo**."),
    N_("As the GM, use /recap for the story so far."),
    N_("Use /system download to see the one file that holds these rules."),
)


def help_for(system: System) -> GameHelp:
    rules = system.shown
    middling = {key: _middling(stat) for key, stat in rules.stats.items()}
    own = [
        {"name": name, **_hyphenated(threat.options)} | ({"read_aloud": threat.read_aloud} if threat.read_aloud else {})
        for name, threat in rules.threats.items()
    ]
    threats = own or [
        {"name": f"Threat {number}", **_hyphenated(given)} | ({"kind": key} if len(rules.callable_checks) > 1 else {})
        for number, (key, given) in enumerate(list(usual_options(rules))[:3], 1)
    ]
    return GameHelp(
        summary=rules.summary or N_("A fear system from a file."),
        for_gms=FOR_GMS,
        for_players=FOR_PLAYERS,
        topics=lambda: _topics(rules),
        sample_party=[
            {"name": name, **_hyphenated(stats)} for name, stats in (rules.examples or {"Sample": middling}).items()
        ],
        sample_threats=threats,
        tour=TOUR,
    )


def _middling(stat: Stat) -> int | str:
    return next(iter(stat.choices), (stat.min + stat.max) // 2) if stat.default is None else stat.default


def _hyphenated(values: Mapping[str, object]) -> dict[str, object]:
    return {key.replace("_", "-"): value for key, value in values.items()}


def _topics(rules: Definition) -> dict[str, str]:
    topics = {translate(s.name): text(s.help or s.name) for s in (rules.stats | rules.parameters).values()}
    topics |= {translate(c.name): text(c.text or c.name) for c in (rules.tracks | rules.conditions).values()}
    topics |= {translate(c.name): text(c.text or c.help or c.name) for c in (rules.lists | rules.reactions).values()}
    topics |= {translate(c.name): _check(rules, c) for c in (*rules.checks.values(), *rules.actions.values())}
    topics |= {translate(table.name): _table(table) for table in rules.tables.values()}
    return topics | {_("Lost"): _("A lost character is out of play for good."), _("Credit"): text(rules.credit) or "…"}


def _check(rules: Definition, check: CheckRules) -> str:
    lines = [text(check.text or check.help or check.name)]
    if check.roll and check.target and not check.text:
        values = {"roll": escape(check.roll), "target": label(rules, check.target)}
        if check.at_most:
            lines.append(_("It passes if {roll} is {target} or less.", **values))
        else:
            lines.append(_("It passes if {roll} is {target} or more.", **values))
    return "\n".join(lines)


def _table(table: Table) -> str:
    lines = row_lines(table.rows)
    if table.roll:
        tops = [number if row.up_to is None else row.up_to for number, row in enumerate(table.rows, 1)]
        lines = [_("up to {top}: {row}", top=top, row=line) for top, line in zip(tops, lines, strict=True)]
        lines.insert(0, _("Roll {dice}.", dice=escape(table.roll)))
    lines = [text(table.text)] * bool(table.text) + lines
    return "\n".join(truncate_lines(lines, 3800, _("/system download has them all.")))
