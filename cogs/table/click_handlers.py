"""The handlers for a table's buttons, menus and forms.

A handler is called with the click, and with the arguments in the button's id. Each argument is
converted to the type that its parameter is annotated with.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import Any

import discord

from bot.errors import RefusalError, UnknownButtonError
from bot.games.types import Move, StaleMoveError, TermsAnswer
from bot.i18n import _
from bot.tables import absence, pausing, play, proposals, seating
from bot.tables.rights import require_host, require_lobby, require_seat
from bot.tables.table import AnyTable, Pace
from bot.ui import inputs, replies
from bot.ui.layout import Field, Layout, Select, Text
from cogs.game_ui.button_ids import Action, button_id
from cogs.game_ui.table_view import TableView
from cogs.services import Services
from cogs.table import (
    leaving,
    more,
    options_form,
    paused,
    review,
    typed_moves,
    unsent_drafts,
)
from cogs.table.features import Features
from cogs.table.proposals import receipt, turned_down
from cogs.table.rematch import find_ended
from cogs.table.request import Request, seated
from cogs.table.starting import join_or_start


class Click(Request[Any]):
    """A request that came from one of a table's buttons, menus or forms."""

    def __init__(
        self,
        services: Services,
        features: Features,
        interaction: discord.Interaction,
        table_id: str,
    ) -> None:
        super().__init__(services, interaction, table_id)
        self.features = features
        self.is_private = replies.is_private(interaction)

    def updating(self) -> AbstractAsyncContextManager[None]:
        kind_ui = self.features.kind_ui(self.table.kind.name)
        return kind_ui.updating(self.services, self.interaction, self.table)

    async def apply(self, change: Callable[..., AnyTable], *args: object) -> None:
        """Commit the table `change(table, person, *args)`, and update the clicked message."""
        async with self.updating():
            await self.change(change, *args)

    async def confirm(self, layout: Layout) -> None:
        """Show `layout` only to the user who clicked.

        It replaces the clicked message if that is private, and is otherwise a new ephemeral
        message.
        """
        answer = replies.edit_private if self.is_private else replies.send_ephemeral
        await answer(self.interaction, layout)

    async def refresh(self) -> None:
        """Answer the click by updating the clicked message to show the table as it is now.

        No move is made, but a player who was away is marked present, and their name is updated.
        """
        async with self.updating():
            await self.mark_present()

    async def show_game(self, *, in_place: bool = True) -> None:
        """Show a player their private view, or anyone else a private copy of the public game
        message.

        With `in_place`, a player's view replaces the clicked message if that is private. Otherwise
        a new message is sent.
        """
        self.require_cards_allowed()
        table = self.table
        if table.state is not None and table.seat_of(self.person.id) is not None:
            await (self.refresh() if in_place and self.is_private else self.send_view_copy())
            return
        if self.interaction.channel_id != table.channel_id:  # They may have lost access to it.
            require_seat(table, self.person)
        note = Text(_("-# That button is out of date. This is the game as it is now."))
        texts = map(Text, self.services.messages.board_texts(table.id))
        await replies.send_ephemeral(self.interaction, Layout((*texts, note), self.ui.accent))

    async def show_ending(self) -> None:
        table = self.services.tables.by_id.get(self.table_id)
        kind_ui = self.features.kind_ui(table.kind.name if table else None)
        await kind_ui.show_ending(self.services, self.interaction, self.table_id)


def _line(text: str) -> Layout:
    return Layout((Text(text),), plain=True)


async def _move(click: Click, step: int, verb: str, *args: int) -> None:
    if click.interaction.type is discord.InteractionType.modal_submit:
        await typed_moves.make(click, step, Move(verb, args), inputs.typed(click.interaction))
        return
    await typed_moves.require_draft_allowed(click, verb)
    async with click.updating():
        await click.move(step, Move(verb, args))


async def _form(click: Click, _step: int, verb: str, *args: int) -> None:
    await typed_moves.ask(click, verb, args)


async def _retype(click: Click, verb: str, *args: int) -> None:
    await typed_moves.ask(click, verb, args, inputs.quoted(click.interaction))


async def _cheer(click: Click, step: int, verb: str, *args: int) -> None:
    click.require_cards_allowed()
    if click.is_private:
        await click.apply(play.cheer, step, Move(verb, args))
    else:
        await _cheer_on_board(click, step, Move(verb, args))


async def _cheer_on_board(click: Click, step: int, move: Move) -> None:
    """Record a cheer (applause that scores nothing) from a button on the game's public message.

    That message is not edited. So a user's first cheer, which adds them to `Game.audience`, is
    confirmed in a private reply.
    """
    is_first = click.person.id not in click.table.game.audience(click.table.state)
    try:
        await click.change(play.cheer, step, move)
    except StaleMoveError:
        raise RefusalError(_(click.ui.cheer_too_late)) from None
    if is_first:
        await replies.say(click.interaction, _(click.ui.cheer_receipt))
    else:
        await replies.acknowledge(click.interaction)


async def _join(click: Click) -> None:
    async with click.seating():
        await click.join(click.updating())


async def _leave(click: Click, answer: str = "") -> None:
    if answer == leaving.CONFIRMED:
        await leaving.confirm(click)
    elif click.table.state is None:
        await click.apply(absence.leave)
    else:
        await leaving.leave(click, asks_if_final=True)


async def _terms(click: Click, terms: str, answer: TermsAnswer) -> None:
    async with click.seating():
        if click.is_private:
            await click.change(seating.answer_terms, terms, answer)
            await replies.edit_private(click.interaction, seated())
        else:
            await click.apply(seating.answer_terms, terms, answer)


async def _deal(click: Click) -> None:
    async with click.updating():
        await click.deal()


async def _resume(click: Click) -> None:
    click.require_cards_allowed()
    await click.apply(pausing.resume)


async def _fill(click: Click) -> None:
    click.require_cards_allowed()
    if click.is_private:
        if not seating.can_fill(click.table):
            raise RefusalError(_("Computers can be added only while the game is paused."))
        await click.change(seating.fill)
        await click.confirm(_line(_("Done.")))
    else:
        await click.apply(seating.fill)


async def _more(click: Click) -> None:
    table = await click.mark_present()
    layout = more.layout(table, click.person, click.features.for_moderators(table))
    await replies.send_ephemeral(click.interaction, layout)


async def _pause(click: Click) -> None:
    await click.change(pausing.pause)
    await click.confirm(Layout((paused.line(click.ui, click.view()),), plain=True))


async def _pace(click: Click, pace: Pace) -> None:
    require_host(table := await click.mark_present(), click.person)
    asks = len(proposals.change_pace(table, click.person, pace).proposals) > len(table.proposals)
    async with click.counting_post() if asks else nullcontext():
        table = await click.change(proposals.change_pace, pace)
    await click.confirm(receipt(table, pace))


async def _back(click: Click) -> None:
    require_seat(click.table, click.person)
    await click.refresh()


async def _propose(click: Click, kind: str) -> None:
    table = await click.make_proposal(kind)
    await click.confirm(receipt(table, kind))


async def _skip_wait(click: Click, step: int) -> None:
    require_host(await click.mark_present(), click.person)
    send = await unsent_drafts.checked_plays(click.services, click.table)
    await click.change(lambda table, person: pausing.skip_wait(send(table), person, step))
    await click.confirm(_line(_("The game goes on without them.")))


async def _agree(click: Click, kind: str, target: int) -> None:
    await click.apply(proposals.agree, kind, target)


async def _object(click: Click, kind: str, target: int) -> None:
    asked = proposals.find(click.table, kind, target)
    table = await click.change(proposals.oppose, kind, target)
    is_settled = proposals.find(table, kind, target) is None
    if asked and is_settled and asked.backers[0] != click.person.id:
        await replies.send_public(click.interaction, turned_down(table, asked, click.person))
    else:
        await click.refresh()


async def _review(click: Click, number: int) -> None:
    await review.show(click.services, click.interaction, click.table_id, number)


async def _options(click: Click) -> None:
    table = await click.mark_present()
    require_host(table, click.person)
    require_lobby(table)
    await _open_options(click, options_form.fields(click.ui, click.view()))


async def _typed_option(click: Click, name: str) -> None:
    require_host(click.table, click.person)
    require_lobby(click.table)
    if (option := click.ui.start_options.get(name)) is None:
        raise UnknownButtonError
    await _open_options(click, [option.control(TableView.of(click.table))])


async def _open_options(click: Click, fields: Sequence[Field | Select]) -> None:
    form_id = button_id(
        click.table_id, Action.SET_OPTIONS, *options_form.value_hashes(click.ui, fields)
    )
    await replies.open_form(click.interaction, _("Options"), form_id, fields)


async def _set_options(click: Click, values: Mapping[str, str], shown: Sequence[str] = ()) -> None:
    change = partial(options_form.change, ui=click.ui, values=values, shown=shown)
    async with click.updating():
        await click.change_options(change)


async def _rematch(click: Click, game: str) -> None:
    services, interaction = click.services, click.interaction
    existing = services.tables.in_channel(interaction.channel_id or 0)
    if existing and existing.kind.in_server and existing.rematch_of == click.table_id:
        await Request(services, interaction, existing.id).take_seat()
    elif ended := await find_ended(services, click.table_id):
        await click.features.kind_ui(ended.kind).rematch(services, interaction, ended)
    else:
        await join_or_start(services, interaction, services.ui_named(game))


async def _own(click: Click, name: str) -> None:
    """Handle a button that the game itself defines, in `GameUI.buttons`."""
    if name not in click.ui.buttons:
        raise UnknownButtonError
    await click.ui.buttons[name](click)


Handler = Callable[..., Awaitable[None]]

HANDLERS: dict[str, Handler] = {
    Action.MOVE: _move,
    Action.FORM: _form,
    Action.RETYPE: _retype,
    Action.CHEER: _cheer,
    Action.JOIN: _join,
    Action.LEAVE: _leave,
    Action.ADD_COMPUTER: lambda click: click.apply(seating.add_computer),
    Action.FILL: _fill,
    Action.DEAL: _deal,
    Action.MY_CARDS: Click.show_view,
    Action.REMATCH: _rematch,
    Action.TERMS: _terms,
    Action.BACK: _back,
    Action.MORE: _more,
    Action.RULES: lambda click: replies.send_ephemeral(click.interaction, click.ui.rules_layout()),
    Action.PACE: _pace,
    Action.END: Click.ask_to_end,
    Action.PAUSE: _pause,
    Action.RESUME: _resume,
    Action.SKIP_WAIT: _skip_wait,
    Action.PROPOSE: _propose,
    Action.AGREE: _agree,
    Action.OBJECT: _object,
    Action.STAY: leaving.stay,
    Action.REVIEW: _review,
    Action.OWN: _own,
}
BOARD_HANDLERS: dict[str, Handler] = {
    Action.OPTIONS: _options,
    Action.PRESET: lambda click, name: _set_options(click, {options_form.LENGTH: name}),
    Action.TYPE: _typed_option,
    Action.SET_OPTIONS: lambda click, *shown: _set_options(
        click, inputs.submitted(click.interaction), shown
    ),
}
"""The handlers, by action, that change the options and then update the table's public message.

On a private message, their actions are treated as unknown buttons.
"""
