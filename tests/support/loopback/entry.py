"""Run a bot against the loopback server: `python entry.py PORT MODULE:FUNCTION [ARGUMENT ...]`.

This is a script, and imports nothing from its package, so that the server adds nothing to a bot's memory.
"""

import pkgutil
import sys

HOST = "127.0.0.1"


def redirect(port):
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    Route.BASE = f"http://{HOST}:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")


def confine(only_port):
    """Have aiohttp, which carries all of discord.py's traffic, refuse any other address before a look-up."""
    import aiohttp

    resolve = aiohttp.TCPConnector._resolve_host

    async def resolve_loopback(connector, host, port, *args, **kwargs):
        if (host, port) != (HOST, only_port):
            raise RuntimeError(f"A bot under test may not connect to {host}:{port}")
        return await resolve(connector, host, port, *args, **kwargs)

    aiohttp.TCPConnector._resolve_host = resolve_loopback


def main():
    _, port, entry, *arguments = sys.argv
    redirect(int(port))
    confine(int(port))
    sys.argv = [entry, *arguments]
    sys.exit(pkgutil.resolve_name(entry)())


if __name__ == "__main__":
    main()
