"""Charts, made in the worker process. They stand apart from their games' cogs, which would bring discord.py along."""
