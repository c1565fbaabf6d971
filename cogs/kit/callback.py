"""A first answer that does not ask for its message back. The only use of discord.py's internals in `cogs`.

`InteractionResponse` always asks, and builds a Message from the reply. That is about a tenth of a check's
processor time, for an id that only the cards we edit later need. Rate limits and retries stay the library's.
"""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

_PATH = "/interactions/{webhook_id}/{webhook_token}/callback"


async def call_back(interaction: discord.Interaction, kind: discord.InteractionResponseType, **message: Any) -> None:
    mentions = interaction.client.allowed_mentions
    body = interaction_message_response_params(type=kind.value, previous_allowed_mentions=mentions, **message)
    route = Route("POST", _PATH, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(
        route, interaction._session, payload=body.payload, multipart=body.multipart, files=body.files
    )
