"""A Discord gateway and REST server on 127.0.0.1, for races, faults and speed against a real bot process.

    async with Loopback() as discord, discord.launch("bot.cli.main:main", env={...}) as bot:
        await discord.ready(bot)
        answer = await discord.seat(member=1).slash("symbaroum check", degree="hard")

It models the transport, and checks neither permissions nor the limits on what is sent.
"""

from tests.support.loopback.interactions import Answer, Interaction
from tests.support.loopback.messages import Message
from tests.support.loopback.process import BotProcess
from tests.support.loopback.seat import Seat
from tests.support.loopback.server import Loopback
from tests.support.loopback.world import Upload

__all__ = ["Answer", "BotProcess", "Interaction", "Loopback", "Message", "Seat", "Upload"]
