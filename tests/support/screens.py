"""Using the entries of /gm and /sheet."""


async def use(user, screen, label, fields, faces=()):
    """Open a screen, pick an action from whichever menu has it, and submit its form."""
    card = (await user.does(screen)).card
    menu = next(n for n, c in card.controls.items() if any(o.label == label for o in getattr(c, "options", ())))
    answer = await user.fills(await user.picks(card, menu, label), fields, faces=faces)
    assert not answer.refused, answer
    return answer
