"""Deadlines on calls. They run in real time, which the caller passes in as Unix seconds."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.actions import calls
from rules.model.campaign import Campaign, Deadline
from rules.model.events import Audience, DeadlineChanged, DeadlinePassed, LeftOwed
from rules.model.transaction import Transaction
from rules.parsing.durations import seconds_of


def update(tx: Transaction, now: int) -> None:
    """Bring the deadlines in line with what an action did.

    A call that opens, also by an undo, gets the whole time. So does every open call when the setting changes.
    """
    campaign, setting = tx.campaign, tx.campaign.settings.deadline
    if not campaign.deadlines and setting == "off":
        return
    running = tx.before.open_calls() if setting == tx.before.settings.deadline else {}
    deadlines = {}
    for call, channel in campaign.open_calls().items():
        if deadline := campaign.deadlines.get(call) if call in running else _start(seconds_of(setting), now):
            paused = any(campaign.is_paused(character, channel) for character in campaign.owing(call))
            deadlines[call] = _with_pause(deadline, now, paused=paused)
    if deadlines != campaign.deadlines:
        tx.update_campaign(deadlines=deadlines)


def change(tx: Transaction, call: int, seconds: int, now: int) -> None:
    """Let one call's deadline be this long from now. With 0, it has none."""
    deadline = _start(seconds, now)
    tx.undoable = False
    tx.update_campaign(deadlines=with_deadline(tx.campaign, call, deadline).deadlines)
    tx.record(DeadlineChanged(call, seconds), audience=_audience_of(tx.campaign, call))


def expire(tx: Transaction, call: int, at_risk: Collection[int]) -> None:
    """Roll or excuse what is still owed on a call, as the setting says. Nothing is rolled for those `at_risk`."""
    excuse = tx.campaign.settings.at_deadline == "excuse"
    tx.record(DeadlinePassed(call), audience=_audience_of(tx.campaign, call))
    for character in tx.campaign.owing(call):
        if excuse:
            calls.drop(tx, character, lambda owed: owed.call == call, excused=True)
        elif character.id in at_risk:
            tx.record(LeftOwed(blind=character.blind is not None), character)
        else:
            calls.roll_call(tx, character, call)
    tx.update_campaign(deadlines=with_deadline(tx.campaign, call, None).deadlines)


def with_deadline(campaign: Campaign, call: int, deadline: Deadline | None) -> Campaign:
    """Return the campaign with one call's deadline replaced, or removed."""
    others = {number: other for number, other in campaign.deadlines.items() if number != call}
    return replace(campaign, deadlines={**others, call: deadline} if deadline else others)


def _audience_of(campaign: Campaign, call: int) -> Audience:
    """A call that waits only for characters whom the players do not know is the GMs' secret."""
    return Audience.GMS if all(character.unseen for character in campaign.owing(call)) else Audience.EVERYONE


def _start(seconds: int, now: int) -> Deadline | None:
    return Deadline(now + seconds, now + seconds // 2) if seconds else None


def _with_pause(deadline: Deadline, now: int, *, paused: bool) -> Deadline:
    """Stop a deadline's clock, or start it again and add the time that it stood still."""
    if paused == (deadline.paused_at is not None):
        return deadline
    if deadline.paused_at is None:
        return replace(deadline, paused_at=now)
    stood = max(0, now - deadline.paused_at)
    return Deadline(deadline.due + stood, deadline.remind_at and deadline.remind_at + stood)
