"""Who may do what in World Saga, beyond acting for their own characters."""

from cogs.games.worldsaga.terms import ACTIONS, STATE_NAMES
from cogs.kit.act import Act
from rules.campaign import Character
from rules.events import Audience
from rules.games.worldsaga.events import Rolled
from rules.games.worldsaga.rolls import TOO_LATE
from rules.games.worldsaga.sheet import ConfrontFear
from rules.games.worldsaga.tables import FROM_AN_ALLY, Recovery
from rules.refusal import Refusal


def require_free_to_act(act: Act, character: Character) -> None:
    state = character.sheet.state
    if not character.sheet.can_act:
        until = "Calm Ally, a critical success or /scene end" if state == "losing-control" else "/scene end"
        raise Refusal(f"{{}} is {STATE_NAMES[state]}, and takes no actions until {until}.", character.name)
    if state == "uncontrolled" and not act.gm:
        raise Refusal("{} is Uncontrolled, so the GM rolls for them until /scene end.", character.name)
    if any(isinstance(owed.test, ConfrontFear) for owed in character.owed):
        raise Refusal("{} must Confront Fear first. Roll it with /worldsaga check.", character.name)


def ally_for(act: Act, character: Character, action: Recovery) -> Character | None:
    """The caller's character who gives this help. The owner and the GMs need none."""
    campaign = act.campaign
    if act.gm or campaign.owner_of(character.id) == act.caller.person or action not in FROM_AN_ALLY:
        act.allowed(character)
        return None
    near = [c for c in campaign.living(act.theirs) if c.scene is not None and c.scene == character.scene]
    if able := [c for c in near if c.sheet.state == "steady"]:
        active = campaign.active_for(act.caller.person)
        return active if active in able else able[0]
    raise Refusal(
        "{} takes a character of yours who is in control and in the same scene as {}. A GM can give it too.",
        ACTIONS[action],
        character.name,
    )


async def take_up_latest_test(act: Act, character: Character) -> None:
    """Refuse unless a test is the last thing that befell the character, and the caller may know its dice.

    The sheet does not say whether a test was secret, but the journal does. What changes a secret test is secret too.
    """
    act.table.require_in_play(character)
    entry = await act.caller.store.journal.entry(act.campaign, character.version)
    facts = entry.facts if entry else ()
    fact = next((f for f in reversed(facts) if f.character == character.id and isinstance(f.event, Rolled)), None)
    if entry is None or fact is None:
        raise Refusal(TOO_LATE)
    if fact not in act.viewer.sees(act.campaign, entry):
        raise Refusal("That test was rolled in secret, so ask a GM to take the Valiant Action for {}.", character.name)
    act.table.secret = fact.audience is Audience.ROLLER
    act.outdates.add(fact.call or entry.number)
