"""A server's own commands, with the real process."""


async def test_a_servers_commands_are_registered_once_and_work_after_a_restart(host):
    commands, guild = host.discord.commands, host.discord.guilds[0].id
    async with host.running():
        _, player = await host.found()
    first = commands.on(guild)
    async with host.running():
        assert not (await player.slash("symbaroum test", attribute="quick")).ephemeral
    assert commands.on(guild) is first
    assert "symbaroum" in {command["name"] for command in first} - {command["name"] for command in commands.on(None)}
