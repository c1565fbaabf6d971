"""What the explorer types. A new command needs a line here only if no generic value suits it."""

import re

from discord import AppCommandOptionType as OptionType
from msgspec import json

from tests.fixtures import FIXTURES
from tests.support.loopback import Upload
from tests.tools.bench.campaigns import NAMES

LAST_COMMANDS = (
    *("party pin", "campaign release", "campaign use", "privacy delete", "campaign delete"),
    *("campaign import", "campaign delete", "campaign create"),
)
"""No undo takes these back, so they end the play, in this order."""
SKIPPED_IN_MENUS = ("Post the live board",)
"""A board's edits would be charged to every later action."""
HAS_A_FORM = "Whisper to someone"
"""An entry that the GM's screen has in every game."""

LEAVE_CONTROLS = ()
"""After a command's options in an opening, the only controls to use: none, as the next command needs what it left."""
ANY = None
"""As an option's value in an opening: one of its suggestions."""

_HERO = {"character": NAMES[0]}
_ON_HERO = {"who": NAMES[0]}
_OLD_SANITY = json.decode((FIXTURES / "export-2-sanity.json").read_bytes())["settings"]["definition"]
_BONDS = ("sanity edit", _HERO | {"bonds": "Her sister, The choir"})
_SHOCK = ("sanity check", _HERO | {"loss": "5/5"})
_BESTIARY = (("bestiary",), ("bestiary",), ("frighten",))
COMMON_OPENINGS = (
    [
        ("party split", {"who": NAMES[1]}),
        ("party rejoin",),
        ("party bench", {"who": NAMES[1]}),
        ("party unbench", {"who": NAMES[1]}),
    ],
    [("campaign settings", {}), ("campaign settings", {"setting": "rolls", "value": ANY})],
    [("pause",), ("pause", {}, LEAVE_CONTROLS), ("scene resume",)],
    [("character note", _ON_HERO | {"name": "Soaked"}), ("character note",)],
)
OPENINGS = {
    "symbaroum": (
        [("symbaroum prepare", {"level": 2}), *_BESTIARY, ("symbaroum despair",), ("symbaroum call",)],
        [
            ("dismay apply", {"hidden": False}),
            ("dismay apply", {"hidden": True, "creature": "Wight"}),
            ("dismay range", {"creature": "Wight"}),
            ("dismay reveal", {"creature": "Wight"}),
            ("dismay apply",),
        ],
        [("symbaroum call", {"blind": True}, LEAVE_CONTROLS), ("call roll", {}, LEAVE_CONTROLS), ("call reveal", {})],
        [
            ("symbaroum despair", _ON_HERO | {"amount": "26"}, LEAVE_CONTROLS),
            ("symbaroum choose", _HERO | {"condition": ANY}),
        ],
    ),
    "worldsaga": (
        [("worldsaga prepare", {"damage": "2"}), *_BESTIARY, ("worldsaga damage", {"amount": "30"})],
        [
            ("worldsaga edit", _HERO | {"fear": 1, "add-trauma": "Shaken"}),
            ("worldsaga treat", _HERO | {"trauma": "Shaken"}),
            ("worldsaga call",),
        ],
        [("worldsaga test", _HERO | {"target": 12, "rolled": "13"})],
        [
            ("worldsaga damage", _ON_HERO | {"amount": "30"}, LEAVE_CONTROLS),
            ("worldsaga check", _HERO | {"rolled": "19 1"}, LEAVE_CONTROLS),
            ("worldsaga choose", _HERO),
        ],
        [
            ("worldsaga test", _HERO | {"target": 12, "rolled": "13"}, LEAVE_CONTROLS),
            ("worldsaga valiant", _HERO | {"action": "lower"}),
        ],
    ),
    "zamani": (
        [("zamani prepare",), *_BESTIARY, ("zamani call", {"hidden": True})],
        [
            ("zamani call", {"source": "Wight", "hidden": True}, LEAVE_CONTROLS),
            ("reveal",),
            ("zamani call", {"source": "Ghoul", "hidden": True}, LEAVE_CONTROLS),
            ("zamani reveal",),
        ],
        [
            ("zamani call", _ON_HERO | {"result": "M"}, LEAVE_CONTROLS),
            ("zamani cornered", _HERO),
            ("zamani calm", _ON_HERO),
        ],
        [("zamani call", {"result": "M"}), ("zamani edit", _HERO | {"spirit": 3})],
    ),
    "unbound": (
        [("unbound prepare", {"dc": 12, "emotion": "fear"}), *_BESTIARY, ("unbound call", {"emotion": "fear"})],
        [
            ("unbound feel", {"emotion": "fear", "steps": 30, "attack": True}),
            ("unbound check", _HERO | {"rolled": "1"}),
        ],
        [
            ("unbound feel", _ON_HERO | {"emotion": "fear", "steps": 5}, LEAVE_CONTROLS),
            ("unbound urge", _HERO | {"emotion": "fear"}),
        ],
        [
            ("unbound trauma remove", _HERO | {"trauma": "Always on watch"}, LEAVE_CONTROLS),
            ("unbound edit", _HERO | {"field": "courage", "value": "5"}, LEAVE_CONTROLS),
            ("unbound suppress", _HERO),
        ],
        [
            ("unbound trauma propose", _HERO | {"type": "quirk", "example": e})
            for e in ("Hoards bread", "Keeps a light")
        ],
        [
            ("unbound insanity set", _HERO | {"track": "psychosis", "points": 2}),
            *((f"unbound insanity {verb}", _HERO | {"track": "psychosis"}) for verb in ("check", "end", "treat")),
        ],
    ),
    "sanity": (
        [("sanity prepare", {"loss": "1/1d6"}), *_BESTIARY, ("sanity call",)],
        [_BONDS, (*_SHOCK, LEAVE_CONTROLS), ("sanity project", _HERO | {"bonds": ANY}), _SHOCK],
        [_BONDS, (*_SHOCK, LEAVE_CONTROLS), ("sanity repress", _HERO | {"bonds": ANY}), _SHOCK],
        [("sanity lose", _ON_HERO | {"amount": "20"})],
        [("system replace", {"file": Upload("sanity.toml", _OLD_SANITY.encode())}, ("yes", "system-update"))],
    ),
    "mythos": (
        [("mythos prepare", {"loss": "1/1d6"}), *_BESTIARY, ("mythos call",)],
        [("mythos lose", _ON_HERO | {"amount": "20", "rolled": "9 1"})],
    ),
    "panic": (
        [("panic prepare", {"save": "fear"}), *_BESTIARY, ("panic call", {"save": "fear"})],
        [
            ("panic edit", _HERO | {"role": "android"}),
            ("panic trait", _ON_HERO),
            ("panic check", _HERO | {"kind": "panic"}),
        ],
    ),
    "stressdice": (
        [("stressdice prepare", {"dice": 3}), *_BESTIARY, ("stressdice call", {"dice": 3})],
        [("stressdice check", _HERO | {"dice": 3}, LEAVE_CONTROLS), ("stressdice push", _HERO)],
    ),
}
"""Lists of commands, some with options, that set a scene in which others can succeed. One follows each reset."""

_TEXTS = {
    "amount": ("1", "3", "1d6"),
    "damage": ("2", "1d6"),
    "loss": ("0/1d4", "1/1d6", "1d4/1d10"),
    "since": ("start", "today"),
    "within": ("2h", "1 day"),
    "dice": ("2d6+1", "4d6kh3"),
    "duration": ("2 rounds", "1h"),
    "rolled": ("1", "4"),
    "trauma": ("Shaken",),
    "value": ("1", "3"),
}
_WORDS = ("Ghoul", "Wraith", "Blight beast")
_NAMED = "|".join((*_WORDS, "Horror", "Wight", "Dismay I", *{name.split()[0] for name in NAMES}))
PARTICULARS = re.compile(rf":? (#?\d|{_NAMED}).*")
"""The end of a caption, from a number or a name on: "Undo #7: /turn" is just Undo."""
_TIMES = ("1 round", "10m", "8h", "3 days")
_CHANCES = {
    "character": 0.7,
    "value": 1,
    "field": 0.5,
    "setting": 0.5,
    "creature": 0.5,
    "forum": 0,
    "role": 0,
    "person": 1,
    "file": 0,
    "ruleset": 1,
}


def chance_of(option):
    """Return how likely it is that an optional option is given."""
    return _CHANCES.get(option["name"], 0.15)


def value_for(command, option, random):
    """Return an everyday value for a command's option."""
    if option.get("choices"):
        return random.choice(option["choices"])["value"]
    if option["type"] == OptionType.boolean.value:
        return random.random() < 0.5
    if option["type"] == OptionType.integer.value:
        return min(max(random.choice((1, 2, 3, 12)), option.get("min_value", 0)), option.get("max_value", 12))
    texts = _TIMES if command == "time" else _TEXTS.get(option["name"])
    return random.choice(texts) if texts else f"{random.choice(_WORDS)} {random.randrange(100)}"


def fill(field, position, random):
    """Return a value for a field of a form, or None to leave it as it is."""
    if options := field.get("options"):
        return [random.choice(options)["value"]]
    if field.get("value") or (position and not field.get("required", True)):
        return None
    return random.choice(
        ("2", "4", "3 days") if field["custom_id"] == "amount" else _TEXTS.get(field["custom_id"], "24")
    )
