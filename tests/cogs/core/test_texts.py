"""Every text can be found for the catalogue."""

import ast

from rules.refusal import Problem
from tests.tools.catalogues import KEYWORDS, ROOT, template


async def test_every_problem_has_a_text_in_the_catalogue(world):
    kinds = [kind for kind in Problem.__subclasses__() if not kind.__module__.startswith("tests")]
    texts, catalogue = world.bot.services.error_texts, template(world.bot)
    assert kinds
    assert [problem for kind in kinds for problem in kind if problem not in texts] == []
    assert [text for text in texts.values() if not callable(text) and text not in catalogue] == []


def test_no_text_is_marked_inside_an_f_string():
    """Before Python 3.12, Babel does not look there."""
    hidden = [
        f"{path}:{node.lineno}"
        for path in (ROOT / "cogs").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.JoinedStr) and any(map(marks_a_text, ast.walk(node)))
    ]
    assert hidden == []


def marks_a_text(node):
    is_a_mark = isinstance(node, ast.Call) and getattr(node.func, "id", "") in KEYWORDS
    return is_a_mark and isinstance(node.args[0], ast.Constant)
