"""Every text can be found for the catalogue."""

import ast

from tests.tools.catalogues import KEYWORDS, ROOT


def test_no_text_is_marked_inside_an_f_string():
    """Before Python 3.12, Babel does not look there."""
    hidden = [
        f"{path}:{node.lineno}"
        for folder in ("rules", "data", "cogs")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.JoinedStr) and any(map(marks_a_text, ast.walk(node)))
    ]
    assert hidden == []


def marks_a_text(node):
    is_a_mark = isinstance(node, ast.Call) and getattr(node.func, "id", "") in KEYWORDS
    return is_a_mark and isinstance(node.args[0], ast.Constant)
