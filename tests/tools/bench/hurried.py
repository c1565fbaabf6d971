"""Dismay, making its daily backup as soon as it starts."""

from bot import maintenance
from bot.cli.main import main as run_cli


def main():
    maintenance.FIRST_BACKUP_SECONDS = 0
    run_cli()
