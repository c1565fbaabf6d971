"""What the explorer types. A new command needs a line here only if no generic value suits it."""

from discord import AppCommandOptionType as OptionType

from tests.tools.bench.campaigns import NAMES

LAST_COMMANDS = (
    *("party pin", "campaign release", "campaign use", "privacy delete", "campaign delete"),
    *("campaign import", "campaign delete", "campaign create"),
)
"""No undo takes these back, so they end the play, in this order."""
SKIPPED_IN_MENUS = ("Post the live board",)
"""A board's edits would be charged to every later action."""

LEAVE_CONTROLS = False
"""After a command's options in an opening: use none of its controls, as the next command needs what it left."""

_HERO = {"character": NAMES[0]}
_PLAIN = dict.fromkeys(("banes", "boons", "secret"))
_BESTIARY = (("bestiary",), ("bestiary",), ("frighten",))
COMMON_OPENINGS = (
    [
        ("party split", {"who": NAMES[1]}),
        ("party rejoin",),
        ("party bench", {"who": NAMES[1]}),
        ("party unbench", {"who": NAMES[1]}),
    ],
    [("campaign settings", {"setting": None, "value": None}), ("pause",), ("scene resume",)],
    [("character note", {"who": NAMES[0], "name": "Soaked"}), ("character note",)],
)
OPENINGS = {
    "symbaroum": (
        [("symbaroum prepare", {"level": 2}), *_BESTIARY, ("symbaroum despair",), ("symbaroum call",)],
        [
            ("dismay apply", {"hidden": False}),
            ("dismay apply", {"hidden": True, "creature": "Wight"}),
            ("dismay reveal",),
            ("dismay apply",),
        ],
        [("symbaroum despair", {"who": NAMES[0], "amount": "13"}), ("symbaroum choose", _HERO)],
    ),
    "worldsaga": (
        [("worldsaga prepare", {"damage": "2"}), *_BESTIARY, ("worldsaga damage", {"amount": "30"})],
        [
            ("worldsaga edit", _HERO | {"fear": 1, "add-trauma": "Shaken"}),
            ("worldsaga treat", _HERO),
            ("worldsaga call",),
        ],
        [("worldsaga test", _HERO | {"target": 12, "rolled": "13", **_PLAIN})],
        [
            ("worldsaga damage", {"amount": "30", "who": NAMES[0]}, LEAVE_CONTROLS),
            ("worldsaga check", _HERO | {"rolled": "19 1", "result": None, **_PLAIN}, LEAVE_CONTROLS),
            ("worldsaga choose", _HERO),
        ],
        [
            ("worldsaga test", _HERO | {"target": 12, "rolled": "13", **_PLAIN}, LEAVE_CONTROLS),
            ("worldsaga valiant", _HERO | {"action": "lower"}),
        ],
    ),
    "zamani": (
        [("zamani prepare",), *_BESTIARY, ("zamani call", {"hidden": True})],
        [("zamani call", {"result": "M"}), ("zamani edit", _HERO)],
    ),
    "unbound": (
        [("unbound prepare",), *_BESTIARY, ("unbound call", {"emotion": "fear"})],
        [
            ("unbound feel", {"emotion": "fear", "steps": 30, "attack": True}),
            ("unbound check", _HERO | {"rolled": "1"}),
        ],
        [
            ("unbound feel", {"emotion": "fear", "steps": 5, "who": NAMES[0]}, LEAVE_CONTROLS),
            ("unbound urge", _HERO | {"emotion": "fear"}),
        ],
        [("unbound edit", _HERO | {"field": "courage", "value": "5"}), ("unbound suppress", _HERO)],
        [
            ("unbound insanity set", _HERO | {"track": "psychosis", "points": 2}),
            *((f"unbound insanity {verb}", _HERO | {"track": "psychosis"}) for verb in ("check", "end", "treat")),
        ],
    ),
    "sanity": (
        [("sanity prepare",), *_BESTIARY, ("sanity call",)],
        [("sanity check", _HERO | {"loss": "5/5", "kind": None, "secret": None})],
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
    """Return how likely it is that an option is given."""
    return 1 if option.get("required") else _CHANCES.get(option["name"], 0.15)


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
