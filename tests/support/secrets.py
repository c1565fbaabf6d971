"""Everything that one player can get the bot to show them."""

from tests.support.world import text_of


async def all_they_can_see(world, user):
    """Use every command that only reads, and every autocomplete, and return the whole channel as they then see it."""
    await world.gm.does("party pin")
    campaign = await world.campaign()
    commands = world.bot.dispatcher.commands(campaign.ruleset)
    for name in commands.keys() & {"log", "sheet", "party show", "dismay list", "odds", "character list", "help"}:
        await user.tries(name)
    suggestions = [
        await user.completes(name, parameter.display_name)
        for name, command in commands.items()
        for parameter in command.parameters
        if parameter.autocomplete and (parameter.name not in ("character", "who") or name in ("sheet", "rest"))
    ]
    messages = user.channel.history(viewer=user.member)
    return "\n".join([*(text_of(m) + str([row.to_dict() for row in m.components]) for m in messages), str(suggestions)])
