"""Links to pictures. The bot only hands them to Discord, which refuses a whole card for one that is malformed."""

import re
from typing import Annotated
from urllib.parse import quote

from msgspec import Meta

from rules import limits
from rules.parsing.names import clean_text, truncate
from rules.refusal import Refusal

_LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_LINK = rf"https://(?:{_LABEL}\.)+[A-Za-z]{{2,63}}(?::[0-9]{{1,4}})?(?:[/?#][-A-Za-z0-9._~:/?#@!$&'()*+,;=%]*)?"
_ATTACHMENT = re.compile(r"https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/attachments/[^?]*")

ImageLink = Annotated[str, Meta(max_length=limits.NOTE, pattern=rf"\A(?:{_LINK})?\Z")]


def parse_image_link(text: str) -> str:
    """Return a link as it is stored. Empty text and `none` are no picture."""
    typed = clean_text(text).removeprefix("<").removesuffix(">")
    if typed.lower() in ("", "none"):
        return ""
    link = quote(re.sub("(?i)^https:", "https:", typed), safe=" :/?#@!$&'()*+,;=%")
    if attachment := _ATTACHMENT.match(link):
        link = attachment[0]  # its parameters expire in a day, and without them Discord keeps the picture fresh
    if not re.fullmatch(_LINK, link):
        raise Refusal(
            "“{text}” is not a link to a picture. It must look like https://example.com/ghoul.png. To get one, post "
            "the picture where players cannot see it, and use Copy Link on it.",
            text=truncate(typed, 50),
        )
    if len(link) > limits.NOTE:
        raise Refusal("A picture's link can have {limit} characters at most.", limit=limits.NOTE)
    return link
