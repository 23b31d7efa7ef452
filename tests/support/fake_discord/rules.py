"""What Discord requires of a request. Each function raises the error that Discord gives."""

from discord import ComponentType, Permissions

from tests.support.fake_discord.api import ApiError
from tests.support.fake_discord.model import COMPONENTS_V2, Channel, Json


def require_available(channel: Channel) -> None:
    if not channel.is_available:
        raise ApiError(503, 0, "Service Unavailable")


def require_access(channel: Channel, *, to_history: bool = False) -> None:
    if not channel.bot_can_see or (to_history and not channel.bot_permissions.read_message_history):
        raise ApiError(403, 50001, "Missing Access")


def require_permissions(channel: Channel, needed: Permissions) -> None:
    if not channel.bot_permissions >= needed:
        raise ApiError(403, 50013, "Missing Permissions")


def require_unarchived(channel: Channel) -> None:
    if channel.is_archived:
        raise ApiError(400, 50083, "Thread is archived")


def require_valid_body(before: Json, change: Json) -> None:
    """Check the rules of Components V2 for a message that `change` is to be written over."""
    after = before | change
    if after.get("flags", 0) & COMPONENTS_V2:
        if after.get("content") or after.get("embeds"):
            raise _invalid("a message with IS_COMPONENTS_V2 has no content or embeds")
    elif before.get("flags", 0) & COMPONENTS_V2:
        raise _invalid("IS_COMPONENTS_V2 cannot be removed")
    elif any(
        part["type"] != ComponentType.action_row.value for part in after.get("components", ())
    ):
        raise _invalid("without IS_COMPONENTS_V2, components must be action rows")


def _invalid(reason: str) -> ApiError:
    return ApiError(400, 50035, f"Invalid Form Body: {reason}")
