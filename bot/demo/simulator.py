"""What the demo needs of simcord beyond its documented interface, for which its version is pinned.

Its actors and its `refresh` cannot be used beside its page: a click that crosses one blanks it.
"""

import asyncio
from datetime import timedelta

import discord
import simcord
from simcord.backend.serializers import message_payload
from simcord.interactions import base_payload
from simcord.preview import Preview


def move_date(env: simcord.Env) -> None:
    """Make it a day later at once. `advance_time` would run a day's timers, and blank the page."""
    env.backend.clock._epoch += timedelta(days=1)  # noqa: SLF001


async def start_event(env: simcord.Env, guild_id: int, event_id: int) -> None:
    changes = {"status": discord.EventStatus.active.value}
    env.backend.edit_scheduled_event(guild_id, event_id, changes)
    await asyncio.sleep(0)  # The bot takes it up.


def viewers(preview: Preview) -> set[int]:
    """The users as whom a browser is viewing."""
    pages, own = preview._pages.values(), preview._python  # noqa: SLF001
    return {page.viewer.id for page in pages if page is not own}


def publish(preview: Preview) -> bool:
    """Show the channel as it is now, unless a click is under way. Returns whether it did."""
    if is_idle := preview._active_action is None:  # noqa: SLF001
        preview._publish_message_pages(reason="refresh")  # noqa: SLF001
    return is_idle


def delete_after(env: simcord.Env, channel_id: int, first_id: int) -> bool:
    """Delete the messages that came after one, private ones too, and say if there were any."""
    later = [each for each in env.backend.messages[channel_id] if each > first_id]
    for message_id in later:
        env.backend.delete_message(channel_id, message_id)
    return bool(later)


class Input:
    """Sends the bot taps and reactions in a user's name, and knows them from the visitor's."""

    def __init__(self, env: simcord.Env) -> None:
        self._backend = env.backend
        self._sent: set[object] = set()

    def is_own(self, event: discord.Interaction | discord.RawReactionActionEvent) -> bool:
        if isinstance(event, discord.Interaction):
            return event.id in self._sent
        return (event.message_id, str(event.emoji), event.user_id) in self._sent

    async def tap(self, user_id: int, message: discord.Message, custom_id: str) -> None:
        backend, channel_id = self._backend, message.channel.id
        record, payload = base_payload(
            backend,
            type=discord.InteractionType.component.value,
            channel_id=channel_id,
            guild_id=backend.get_channel(channel_id).guild_id,
            user_id=user_id,
            data={"custom_id": custom_id, "component_type": discord.ComponentType.button.value},
        )
        stored = backend.get_message(channel_id, message.id)
        payload["message"], record.source_message_id = message_payload(backend, stored), message.id
        self._sent.add(record.id)
        backend.emit("INTERACTION_CREATE", payload)
        await asyncio.sleep(0)  # The bot takes it up.

    async def react(self, user_id: int, message: discord.Message, emoji: str) -> None:
        self._sent.add((message.id, emoji, user_id))
        self._backend.add_reaction(message.channel.id, message.id, emoji, user_id)
        await asyncio.sleep(0)
