"""How much of everything there may be. docs/gms.md lists the same numbers for users."""

from typing import Annotated

from msgspec import Meta

CAMPAIGNS = 100
CAMPAIGNS_BY_ONE_PERSON = 20
CHARACTERS = 200
CHARACTERS_OF_ONE_PLAYER = 20
CHARACTERS_IN_A_SCENE = 25
SOURCES_IN_A_SCENE = 10
SOURCES_REMEMBERED = 500
THREATS = 500
TESTS_OWED = 100
GMS = 25
TRAITS = 50
SHEET_NOTES = 10
NAME = 50
REASON = 200
NOTE = 1000
NUMBER = 999
DICE = 100
SIDES = 1000
YEARS = 10
NIGHTS = 365
FILE_BYTES = 10 * 1024 * 1024

# Stored fields carry their bounds, so that a file is held to the same limits as a command.
Name = Annotated[str, Meta(max_length=NAME)]
ShortText = Annotated[str, Meta(max_length=REASON)]
Note = Annotated[str, Meta(max_length=NOTE)]
Number = Annotated[int, Meta(ge=-NUMBER, le=NUMBER)]
Count = Annotated[int, Meta(ge=0, le=NUMBER)]
Tally = Annotated[int, Meta(ge=0, le=2**40)]
