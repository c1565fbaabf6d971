"""Systems for tests: the shipped ones, the fixtures, and valid ones made at random."""

import json
from random import Random

from rules.games.system.ruleset import System
from rules.games.system.shipped import shipped_systems
from rules.refusal import Refusal
from tests.fixtures import FIXTURES

SHIPPED = {system.key: system for system in shipped_systems()}
FILES = {f"shipped {key}" if key == "panic" else key: system.text for key, system in SHIPPED.items()}
FILES |= {path.stem: path.read_text(encoding="utf-8") for path in sorted((FIXTURES / "systems").iterdir())}
"""The fixture "panic" was written for release 2.0.0, before a shipped system had that command."""


def changed(key, *pairs):
    """A file, with each text in `pairs` replaced by the one after it."""
    text = FILES[key]
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def to_toml(document):
    def inline(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{json.dumps(key)} = {inline(item)}" for key, item in value.items()) + "}"
        if isinstance(value, list):
            return "[\n" + ",\n".join(map(inline, value)) + "]"
        return json.dumps(value, ensure_ascii=False)

    return "".join(f"{json.dumps(key)} = {inline(value)}\n" for key, value in document.items())


def random_system(seed):
    """The first valid system that a seed gives. Those that go in a circle are passed over."""
    random = Random(seed)
    while True:
        system = System(to_toml(_random_document(random)))
        try:
            system.validate()
        except Refusal as refusal:
            if "in a circle" not in refusal.values["cause"].message:
                raise
        else:
            return system


def _random_document(random):
    pick, names = random.choice, ["grit", "dread", "hope", "shaken", "scars", "size"]

    def formula(*more):
        a, b = (pick([*names, *more, "2", "7"]) for _ in range(2))
        return pick([a, f"{a} + {b}", f"{a} - {b}", f"{a} * {b}", f"{a} / max({b}, 0)", f"min({a}, {b})"])

    def condition(*more):
        return pick([f"{formula(*more)} > 3", f"{formula(*more)} = 0 or hope < 2", f"dread >= 2 and {formula(*more)}"])

    def effects(*more):
        amount = pick([formula(*more), "1d4", "-1d3", "2d4kh1 - grit", 1, -2])
        change = {"change": pick(["dread", "dread", "hope", "grit"]), pick(["by", "by", "to"]): amount}
        others = [{"gain": "shaken"}, {"end": pick(["shaken", "scars"])}, {"check": "aftershock"}]
        others += [{pick(["roll_on", "choose"]): pick(["scars", "fits"])}, {"lost": True, "if": "dread > 8"}]
        chosen = random.sample([change, change, change, *others], random.randint(0, 2))
        return [effect | ({"if": condition(*more)} if random.random() < 0.3 else {}) for effect in chosen]

    def check(name, parameters, *amounts):
        plain = [key for key in parameters if key not in amounts]
        return {
            "name": name,
            "text": "**@everyone** {0} <@1> [a](https://example.org)",
            "parameters": parameters,
            "roll": pick(["1d6", "2d6", "1d20 + grit", "3d6kh2", "4d6>=5", "1d100", "2dF"]),
            "best_of": pick([1, 1, formula(*plain)]),
            pick(["at_most", "at_least"]): formula(*plain),
            **pick([{}, {"critical": "tied"}, {"fumble": "die = 1", "certain": "hope > 8"}]),
            "on_pass": effects(*parameters),
            "on_fail": effects(*parameters, "roll"),
        }

    def lasts():
        return pick([{}, *({"lasts": text} for text in ("scene", "rest", "instant", "1d3 rounds", "2d6 + grit hours"))])

    rows = [{"name": f"Row {n}", "text": "_{row}_", "then": [] if n > 1 else effects()} for n in range(1, 4)]
    return {
        "name": "Generated",
        "command": "generated",
        "credit": "{credit}",
        "settings": {"size": {"name": "Size", "min": 1, "max": 20, "default": 10}},
        "stats": {"grit": {"name": "Grit", "min": pick([-3, 0]), "max": 8}},
        "tracks": {
            "dread": {"name": "Dread", "max": pick(["size", "grit + 5", 12]), "worst": "max"},
            "hope": {"name": "Hope", "start": pick(["grit", "size"]), "min": pick([0, -5]), "max": "12 - dread"},
        },
        "parameters": {
            "level": {"name": "Level", "min": 0, "max": 9, **pick([{}, {"default": 2}, {"usual": [1, 5]}])},
            "edge": {"name": "Edge", "type": "flag", "adjusts": True},
            "aim": {"name": "Aim", "type": "choice", "choices": {"grit": "Grit", "luck": "Luck"}},
            "amount": {"name": "Amount", "type": pick(["dice", "pair"]), "default": "1d4"},
        },
        "checks": {
            "face_it": check("Face it", pick([["level", "edge"], ["aim", "amount"], []]), "amount"),
            "aftershock": check("Aftershock", pick([["level"], []])) | {"follow_up": pick([True, False])},
        },
        "actions": {"calm_down": {"name": "Calm down", "parameters": ["amount"], "then": effects("amount")}},
        "conditions": {"shaken": {"name": "Shaken", **lasts(), **pick([{}, {"each_turn": "aftershock"}])}},
        "tables": {
            "scars": {"name": "Scars", "rows": rows, "major": True, "chooser": pick(["gm", "player"]), **lasts()},
            "fits": {"name": "Fits", "roll": "1d4 + dread", "rows": [{"name": "A"}, {"name": "B"}], **lasts()},
        },
        "thresholds": [{"when": condition(), "then": effects(), "repeats": pick([True, False])}],
        "time": {"turn": effects(), "scene_end": effects(), "rest": effects("nights")},
    }
