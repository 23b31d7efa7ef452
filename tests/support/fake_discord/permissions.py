"""The roles that every server has, and the permissions that they leave the bot with."""

from discord import Permissions

EVERYONE = Permissions(view_channel=True, use_application_commands=True)
MEMBER = Permissions(send_messages=True, send_messages_in_threads=True)
INVITED = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)
"""The bot's own role, which its invite link makes."""


def sending(*, in_thread: bool) -> Permissions:
    """The permission that posting a message takes."""
    if in_thread:
        return Permissions(send_messages_in_threads=True)
    return Permissions(send_messages=True)


def granted(denied: Permissions, *, in_thread: bool) -> Permissions:
    """The roles' permissions, less those of an overwrite and those that depend on them."""
    left = (EVERYONE | INVITED) & ~denied
    if not left.view_channel:
        return Permissions.none()
    if not left >= sending(in_thread=in_thread):
        left.update(attach_files=False, embed_links=False)
    return left
