"""Moves that carry typed text: opening the form, checking the text, and making the move."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle

from bot.errors import GameOverError, RefusalError, TextRefusedError, UnknownButtonError
from bot.games.typed_text import Quote
from bot.games.types import Move, StaleMoveError
from bot.i18n import _
from bot.moderation.writing import bar_at
from bot.store.errors import StoreError
from bot.tables import absence, play
from bot.tables.rights import require_dealt, require_seat
from bot.tables.table import AnyTable, Person
from bot.ui import replies
from bot.ui.layout import Button, Field
from cogs.channel_context import is_age_restricted
from cogs.error_handler import handing_back
from cogs.game_ui.button_ids import Action, button_id
from cogs.game_ui.table_view import TableView
from cogs.server_rules.channels import NotAMemberError, Poster, is_shut_out
from cogs.server_rules.writing import require_not_removed, require_writer, require_writing_on
from cogs.services import Services
from cogs.table.request import Request


def _view(request: Request[Any], verb: str) -> Any:
    """Return the player's private view of the game, for the typed move named `verb`.

    Raises `RefusalError` if they have no seat, may not see the cards, or may not type any.
    """
    if verb not in request.ui.text_moves:
        raise UnknownButtonError
    table = request.table
    seat = require_seat(table, request.person)
    request.require_cards_allowed()
    require_writing_on(request.services, table.guild_id, _bar(request))
    return table.game.private(require_dealt(table), seat)


def _bar(request: Request[Any]) -> str | None:
    return bar_at(request.services.holds, request.table, request.person.id)


async def _require_writer(request: Request[Any]) -> Poster:
    """Refuse a player who is barred from writing, or could not post in the channel themselves.

    Also unseat them if they left the server. Otherwise return the member and the channel.
    """
    services, table, interaction = request.services, request.table, request.interaction
    place = table.guild_id, table.channel_id
    try:
        return await require_writer(
            services, *place, request.person.id, bar=_bar(request), interaction=interaction
        )
    except NotAMemberError:
        await request.change(absence.leave)
        raise


def noting_age_limit(table: AnyTable, channel: object) -> AnyTable:
    """Return the table, marked as holding typed adult text if `channel` is age-restricted.

    Call it when a player submits a text that they typed. The mark is `has_adult_writing`.
    """
    if is_age_restricted(channel) and not table.has_adult_writing:
        return replace(table, has_adult_writing=True)
    return table


async def require_draft_allowed(request: Request[Any], verb: str) -> None:
    """If `verb` submits the player's chosen cards, raise `TextRefusedError` unless allowed.

    They may have been typed a while ago, so this checks again that no moderator has removed the
    text, and that the player may still post typed cards.
    """
    table = request.table
    typed_text, seat = table.game.typed_text, table.seat_of(request.person.id)
    if not typed_text or verb not in typed_text.sending_verbs or seat is None:
        return
    if (draft := table.draft_of(seat)) is None:
        return
    try:
        require_not_removed(request.services, table.guild_id, draft)
        if draft.typed:
            writer = await _require_writer(request)
            await request.change(lambda table, _person: noting_age_limit(table, writer.channel))
    except RefusalError as refusal:
        raise TextRefusedError(refusal, draft.typed) from None


async def _unseat_outsiders(services: Services, table: AnyTable, writer: discord.Member) -> None:
    """Unseat players who can no longer see the channel, before their DMs show `writer`'s text.

    No event reports a ban or a lost role, so each member is fetched. They are fetched one at a
    time, so as not to delay the requests of players who are typing.
    """
    seated = (each for each in table.people if table.seat_of(each) is not None)
    for user_id in (each for each in seated if each != writer.id):
        if await is_shut_out(writer.guild, table.channel_id, user_id):
            with suppress(RefusalError, GameOverError, StoreError):
                leave = partial(absence.leave, person=Person(user_id, name=""))
                await services.tables.change(table.id, leave)


async def ask(request: Request[Any], verb: str, args: Sequence[int], typed: str = "") -> None:
    """Open the form for a typed move, filled with `typed` if that is given.

    The form's id holds the move's verb and arguments, and the game's current step.
    """
    table = await request.mark_present()
    field: Field = request.ui.text_field(_view(request, verb), verb, *args)
    move_id = button_id(table.id, Action.MOVE, table.status.step, verb, *args)
    fields = [field._replace(current=typed[: field.longest] or field.current)]
    await replies.open_form(request.interaction, request.ui.title, move_id, fields)


async def make(request: Request[Any], step: int, move: Move, typed: str) -> None:
    """Make a move with the text `typed`. If refused, reply with that text and a button to edit it.

    `step` is the game's step when the form was opened, which shows if the game has moved on.
    """
    verb, args, _no_text = move
    services, interaction = request.services, request.interaction
    retype = button_id(request.table_id, Action.RETYPE, verb, *args)
    table = services.tables.by_id.get(request.table_id)  # If it is gone, no button is shown.
    label = _(services.uis[table.game.name].retype_label) if table else ""
    again = Button(label, retype, ButtonStyle.primary)
    async with handing_back(services, interaction, typed, again):
        ui = request.ui
        view = _view(request, verb)
        ui.text_field(view, verb, *args)  # Called only so that the game can refuse.
        writer = await _require_writer(request)
        text = await ui.clean_text(writer.member, TableView.of(request.table), view, typed)

        def write(table: AnyTable, person: Person) -> AnyTable:
            """Make the move, and repeat the local checks in case a moderator acted meanwhile."""
            moved = play.move(table, person, step, Move(verb, args, text), services.tables.now())
            require_writing_on(services, table.guild_id, _bar(request))
            require_not_removed(services, table.guild_id, Quote((text,)))
            moved = replace(moved, readers_checked_in=table.status.round)
            return noting_age_limit(moved, writer.channel)

        checked_in = request.table.readers_checked_in
        try:
            async with request.updating():
                written = await request.change(write)
        except StaleMoveError:
            raise RefusalError(_("The game moved on while you were typing.")) from None
        if written.readers_checked_in != checked_in:
            checking = _unseat_outsiders(services, written, writer.member)
            services.tasks.spawn(checking, "checking who can see a game")
