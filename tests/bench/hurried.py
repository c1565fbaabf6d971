"""Dismay, making its daily backup as soon as it starts."""

from bot import cli, upkeep


def main():
    upkeep.FIRST_BACKUP_SECONDS = 0
    cli.main()
