"""Links to pictures."""

import pytest

from rules.parsing.links import parse_image_link
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (" <HTTPS://example.com/a.png?size=2> ", "https://example.com/a.png?size=2"),
        ("https://example.com/spöke[1]%20.png", "https://example.com/sp%C3%B6ke%5B1%5D%20.png"),
        (
            "https://cdn.discordapp.com/attachments/1/2/a.png?ex=1&hm=2&",
            "https://cdn.discordapp.com/attachments/1/2/a.png",
        ),
        ("None", ""),
    ],
)
def test_links_as_people_paste_them(typed, stored):
    assert parse_image_link(typed) == stored


@pytest.mark.parametrize(
    "typed",
    [
        "ghoul.png",
        "http://example.com/a.png",
        "https://",
        "https://example",
        "https://example.com/a b",
        "attachment://a",
    ],
)
def test_what_is_no_https_link(typed):
    with pytest.raises(Refusal, match="not a link"):
        parse_image_link(typed)
