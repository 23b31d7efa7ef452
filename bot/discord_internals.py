"""All uses of discord.py's undocumented internals. A test fails if an upgrade changes them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.components import _component_factory
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params

SWEEP_SECONDS = 60
INTERESTED_A_PAGE = 100
_INVALID_FORM = 50035
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"


def ignore_message_edits(client: discord.Client) -> None:
    """Skip parsing the event that Discord sends after each message edit, which nothing uses."""
    client._connection.parsers["MESSAGE_UPDATE"] = lambda _message: None


def sweep_rate_limits_seldom(client: discord.Client) -> None:
    """Make discord.py scan for expired rate limits at most once every `SWEEP_SECONDS`.

    By default it scans them all for each new rate limit. With a thousand games, that takes a fifth
    of the bot's time.
    """
    sweep, due = client.http._try_clear_expired_ratelimits, 0.0

    def sweep_if_due() -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + SWEEP_SECONDS
            sweep()

    vars(client.http)["_try_clear_expired_ratelimits"] = sweep_if_due


def break_reference_cycle(interaction: discord.Interaction) -> None:
    """Break an interaction's reference cycle, so it is freed at once. Call after the last reply.

    The interaction and its response refer to each other. Leaving them to the garbage collector,
    which then also scans every game's objects, takes a tenth of a busy bot's time.
    """
    del interaction.response._parent


def silence_voice_warnings() -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def commands_as_json(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    return [each.to_dict(tree) for each in tree.get_commands()]


async def send_commands(
    tree: app_commands.CommandTree[Any], commands: list[dict[str, Any]]
) -> None:
    """Register the slash commands like `tree.sync`, but from JSON as `commands_as_json` returns."""
    client = tree.client
    try:
        await client.http.bulk_upsert_global_commands(client.application_id, commands)
    except discord.HTTPException as error:
        if error.code == _INVALID_FORM:  # This error names the command that is wrong.
            raise app_commands.CommandSyncFailure(error, tree.get_commands()) from None
        raise


async def registered_versions(client: discord.Client) -> list[tuple[object, object]]:
    """Return the id and version of each slash command that is registered with Discord."""
    assert client.application_id is not None
    held = await client.http.get_global_commands(client.application_id)
    return sorted((each["id"], each.get("version")) for each in held)


async def interested_members(event: discord.ScheduledEvent, most: int) -> list[discord.Member]:
    """Return up to `most` members who are interested in a scheduled event, with their roles.

    `event.users()` omits roles, so using it would need an extra request for each person.
    """
    guild, state, after = event.guild, event._state, 0
    assert guild is not None
    members = []
    for _page in range(most // INTERESTED_A_PAGE):
        page: list[Any] = await state.http.get_scheduled_event_users(
            guild.id, event.id, INTERESTED_A_PAGE, with_member=True, after=after
        )
        found = (each["member"] | {"user": each["user"]} for each in page if "member" in each)
        members += [discord.Member(data=each, guild=guild, state=state) for each in found]
        if len(page) < INTERESTED_A_PAGE:
            break
        after = int(page[-1]["user"]["id"])
    return members


@contextmanager
def refusing_long_waits(client: discord.Client, seconds: float) -> Iterator[None]:
    """In the block, raise `RateLimited` instead of waiting over `seconds` for a rate limit."""
    usual, client.http.max_ratelimit_timeout = client.http.max_ratelimit_timeout, seconds
    try:
        yield
    finally:
        client.http.max_ratelimit_timeout = usual


class KeptFile(NamedTuple):
    """An existing attachment of a message. List it in an edit's `attachments` to keep the file."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, object]:
        return self._asdict()


class JsonView(discord.ui.LayoutView):
    """A discord.py view made from component JSON. It handles no clicks, which are routed by id."""

    def __init__(self, components: list[dict[str, Any]], *, plain: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._plain = components, plain
        self.stop()  # Otherwise discord.py would keep the view for ever.

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return not self._plain


async def answer_by_editing(interaction: discord.Interaction, content: dict[str, Any]) -> None:
    """Do the same as `response.edit_message`, but without having Discord send the message back."""
    kind = discord.InteractionResponseType.message_update
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    body = interaction_message_response_params(type=kind.value, **content)
    await async_context.get().request(
        route,
        interaction._session,
        payload=body.payload,
        multipart=body.multipart,
        files=body.files,
    )
    interaction.response._response_type = kind


class TokenRequests:
    """Sends, edits and deletes an interaction's messages using only its stored token.

    discord.py offers this only on a live `Interaction`, which is large and is lost at a restart.
    `original` is True if the message is the interaction's first response, and False for a
    follow-up.
    """

    def __init__(self, client: discord.Client, token: str, *, original: bool) -> None:
        assert client.application_id is not None
        self._token, self._original = token, original
        self._hook = discord.Webhook.partial(client.application_id, token, client=client)
        self._hook.type = discord.WebhookType.application

    async def original_id(self) -> int:
        message = await async_context.get().get_original_interaction_response(
            self._hook.id, self._token, session=self._hook.session
        )
        return int(message["id"])

    async def follow_up(self, content: dict[str, Any]) -> int:
        """Send an ephemeral follow-up message, and return its id."""
        message = await self._hook.send(**content, ephemeral=True, wait=True)
        return int(message.id)

    async def edit(self, message_id: int, content: dict[str, Any]) -> Sequence[object]:
        """Edit the message, and return its new components.

        If the message is the interaction's first response and no file is uploaded, the result is
        empty.
        """
        if not self._original:
            return (await self._hook.edit_message(message_id, **content)).components
        with handle_message_parameters(**content) as body:
            edited: Any = await async_context.get().edit_original_interaction_response(
                self._hook.id,
                self._token,
                session=self._hook.session,
                payload=body.payload,
                multipart=body.multipart,
                files=body.files,
            )
        return [_component_factory(each) for each in edited["components"]] if body.files else ()

    async def delete(self, message_id: int) -> None:
        if not self._original:
            await self._hook.delete_message(message_id)
            return
        await async_context.get().delete_original_interaction_response(
            self._hook.id, self._token, session=self._hook.session
        )
