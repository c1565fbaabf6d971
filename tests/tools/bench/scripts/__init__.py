"""What is played on a Stage, to use every command and control.

Each game's module has `stats` for a new character, `wear` to give one a past, `alarm` to start a call on
the whole scene, the `FACES` that pass it, and its own `EVERYDAY` scripts. `common` has those of every game.
"""

from tests.tools.bench.scripts import symbaroum, unbound, worldsaga, zamani

SCRIPTS = {"symbaroum": symbaroum, "worldsaga": worldsaga, "zamani": zamani, "unbound": unbound}
