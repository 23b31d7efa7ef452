"""What moderators do in Discord itself: muting, banning, AutoMod and private channels."""

from contextlib import asynccontextmanager
from datetime import timedelta

import discord
from simcord.backend import serializers
from simcord.backend.models import Overwrite

ADMINISTRATOR = discord.Permissions(administrator=True)


async def time_out(friend, seconds=3600):
    world = friend.world
    until = (world.env.now() + timedelta(seconds=seconds)).isoformat()
    world.env.backend.edit_member(world.guild.id, friend.id, {"timed_out_until": until})
    await world.env.settle()


async def deny(friend, *permissions, channel=None):
    """Deny a member these permissions in a channel, or in a thread's parent, and no others."""
    world, backend = friend.world, friend.world.env.backend
    channel_id = backend.get_channel((channel or world.channel).id).permission_channel_id()
    denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
    backend.set_overwrite(channel_id, Overwrite(target_id=friend.id, type=1, deny=denied))
    await world.env.settle()


async def mute(friend, channel=None):
    await deny(friend, "send_messages", "send_messages_in_threads", channel=channel)


async def remove_from_server(friend):
    """A kick, a ban and leaving look the same to the bot, which is told of none of them."""
    friend.world.guild.remove_member(friend.member)
    await friend.world.env.settle()


async def set_automod(world, has_rules=True):
    world.features[world.guild.id] = ["AUTO_MODERATION"] if has_rules else []
    world.env.backend.edit_guild(world.guild.id, {})
    await world.env.settle()


async def private_channel(world, friends, name="secret"):
    """A channel that only these members and the bot can see."""
    sees = discord.PermissionOverwrite(view_channel=True)
    overwrites = {world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    overwrites |= dict.fromkeys((world.env.bot.user, *(f.member for f in friends)), sees)
    channel = world.guild.create_text_channel(name, overwrites=overwrites)
    await world.env.settle()
    return channel


@asynccontextmanager
async def hidden_from_bot(world):
    """Send the channel as Discord does once the bot may not view it: with almost nothing in it."""
    backend, channel_id = world.env.backend, world.channel.id
    restricted = world.age_restricted.pop(channel_id, False)
    channel = serializers.channel_payload(backend, backend.get_channel(channel_id))
    blanked = {"name": "___hidden___", "flags": 1 << 17, "nsfw": False, "permission_overwrites": []}
    backend.emit("CHANNEL_UPDATE", dict(channel) | blanked)
    await world.env.settle()
    yield
    await world.restrict_age(restricted)
