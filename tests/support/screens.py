"""Using the entries of /gm and /sheet."""

from tests.support.world import Answer


def entries(screen):
    """The label of each entry in a screen's menus, and that menu's placeholder."""
    controls = (screen.card if isinstance(screen, Answer) else screen).controls
    return {option.label: name for name, menu in controls.items() for option in getattr(menu, "options", ())}


async def pick(user, screen, label, faces=()):
    """Pick the entry with this label, or else the first that starts with it, from whichever menu has it."""
    listed = entries(screen)
    label = label if label in listed else next(entry for entry in listed if entry.startswith(label))
    return await user.picks(screen, listed[label], label, faces=faces)


async def use(user, screen, label, fields=None, faces=()):
    """Open a screen and pick an entry. With `fields`, submit its form."""
    answer = await pick(user, await user.does(screen), label)
    if fields is not None:
        answer = await user.fills(answer, fields, faces=faces)
    assert not answer.refused, answer
    return answer
