"""What /help and the demo say about a system, made from its file."""

from collections.abc import Iterable, Mapping

from cogs.core.ui.i18n import N_, _, and_list, translate
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import escape
from cogs.core.ui.renderer import GameHelp
from cogs.games.system.event_text import row_lines
from cogs.games.system.terms import counts_successes, label, outcome_name, text
from rules.games.system.arguments import usual_options
from rules.games.system.definition import CheckRules, Definition, Parameter, Stat, Table
from rules.games.system.ruleset import System

FOR_GMS = N_(
    "- /gm opens your screen, where you call for checks, give conditions, and pass time.\n"
    "- /frighten unleashes a threat from your bestiary.\n"
    "- /system download gives you the rules as a file, and /system replace uploads your changes."
)
FOR_PLAYERS = N_(
    "When a card asks you to roll, press **Roll**. For everything else, including a roll of your own, open /sheet "
    "and use **Do something…**"
)
TOUR = (
    N_("As the GM, use /frighten and pick a threat."),
    N_("Switch to a player, and press **Roll**. Press **Why?** for the arithmetic."),
    N_("As another player, press **My dice** and enter the worst dice you can. Repeat until their mind gives way."),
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


def topics(rules: Definition) -> dict[str, str]:
    found = {translate(s.name): _option(s) for s in (rules.settings | rules.stats | rules.parameters).values()}
    found |= {translate(c.name): text(c.text or c.name) for c in (rules.tracks | rules.conditions).values()}
    found |= {translate(c.name): text(c.text or c.help or c.name) for c in (rules.lists | rules.reactions).values()}
    found |= {translate(c.name): _check(rules, key, c) for key, c in (rules.checks | rules.actions).items()}
    found |= {translate(table.name): _table(table) for table in rules.tables.values()}
    found |= {name: topic for name, topic in _card_terms(rules).items() if name not in found}
    return found | {_("Lost"): _("A lost character is out of play for good."), _("Credit"): text(rules.credit) or "…"}


def _card_terms(rules: Definition) -> dict[str, str]:
    """Explain the words that the bot itself puts on this system's cards."""
    topics = {
        _("Target"): _(
            "The number that a roll has to meet. With **best of** 2 or more, you roll that many times and keep the "
            "best result. With **worse of 2**, you roll twice and keep the worse."
        ),
        _("Choices"): _(
            "Some results have **to be chosen**. Press the one you want on the card, or press **Choose** to see them "
            "all. **Add to** lets you name something new, such as a phobia. If a card has many such buttons, yours "
            "are under **Your options**. They are on /sheet too, and the GM's are on /gm."
        ),
    }
    if rules.values:
        topics[_("Other numbers")] = _(
            "The bot works these out during a roll, and **Why?** shows how: {names}.",
            names=_bold_list(value.name for value in rules.values.values()),
        )
    if nearby := rules.nearby_effects:
        topics[_("Who is near?")] = _(
            "Some results also affect **those nearby**: {names}. The GM presses **Who is near?** and picks them.",
            names=_bold_list(effects.name for effects in nearby),
        )
    return topics


def _bold_list(names: Iterable[str]) -> str:
    return and_list(f"**{text(name)}**" for name in names)


def _option(option: Stat | Parameter) -> str:
    lines = [text(option.help or option.name)]
    if option.choices:
        lines.append(_("The choices are {names}.", names=_bold_list(option.choices.values())))
    return "\n".join(lines)


def _check(rules: Definition, key: str, check: CheckRules) -> str:
    lines = [text(each) for each in (check.help, check.text) if each] or [text(check.name)]
    if check.roll and check.target and not check.text:
        values = {"roll": escape(check.roll), "target": label(rules, check.target)}
        if check.at_most:
            lines.append(_("It passes if {roll} is {target} or less.", **values))
        else:
            lines.append(_("It passes if {roll} is {target} or more.", **values))
    if check.roll and counts_successes(check.roll):
        lines.append(_("The card counts the dice that succeed, and calls them **successes**."))
    if check.target:
        words = {outcome: outcome_name(rules, key, outcome) for outcome in ("pass", "fail", "fumble")}
        lines.append(
            _(
                "The card says **{passes}** for a pass, and **{fails}** for a failure.",
                passes=words["pass"],
                fails=words["fail"],
            )
        )
        if check.critical:
            lines.append(_("A **critical** is the best kind of pass."))
        if check.fumble:
            lines.append(
                _("It says **{fumbles}** for a **fumble**, the worst kind of failure.", fumbles=words["fumble"])
            )
    return "\n".join(lines)


def _table(table: Table) -> str:
    lines = row_lines(table.rows)
    if table.roll:
        lines = [_("up to {top}: {row}", top=top, row=line) for top, line in zip(table.tops, lines, strict=True)]
        lines.insert(0, _("Roll {dice}.", dice=escape(table.roll)))
    if table.text:
        lines.insert(0, text(table.text))
    return "\n".join(truncate_lines(lines, 3800, _("/system download has them all.")))
