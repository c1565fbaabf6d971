from tests.bot.conftest import host

__all__ = ["host"]
