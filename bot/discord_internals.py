"""Requests made with a stored interaction token.

discord.py offers these only on a live `Interaction`, which is large and does not outlive the
process. This file alone reaches below its public API to make them from the token.
"""

import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context

from bot.messages import render
from bot.messages.layout import Layout
from bot.messages.sent import Token


class TokenRequests:
    def __init__(self, client: discord.Client, token: Token) -> None:
        assert client.application_id is not None
        self._token = token
        self._hook = discord.Webhook.partial(client.application_id, token.value, client=client)
        self._hook.type = discord.WebhookType.application

    async def original_id(self) -> int:
        message = await async_context.get().get_original_interaction_response(
            self._hook.id, self._token.value, session=self._hook.session
        )
        return int(message["id"])

    async def follow_up(self, layout: Layout) -> int:
        """Send an ephemeral message, and return its id."""
        message = await self._hook.send(**render.sending(layout), ephemeral=True, wait=True)
        return int(message.id)

    async def edit(self, message_id: int, layout: Layout, attached: str | None) -> None:
        if not self._token.original:
            await self._hook.edit_message(message_id, **render.editing(layout, attached))
            return
        with handle_message_parameters(**render.editing(layout, attached)) as body:
            await async_context.get().edit_original_interaction_response(
                self._hook.id,
                self._token.value,
                session=self._hook.session,
                payload=body.payload,
                multipart=body.multipart,
                files=body.files,
            )

    async def delete(self, message_id: int) -> None:
        if not self._token.original:
            await self._hook.delete_message(message_id)
            return
        await async_context.get().delete_original_interaction_response(
            self._hook.id, self._token.value, session=self._hook.session
        )
