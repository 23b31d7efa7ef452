"""What each of a table's buttons, menus and forms does."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any

import discord

from bot.errors import NoRoomError, RefusalError
from bot.games.types import Move, StaleMoveError, TermsAnswer
from bot.i18n import _
from bot.tables import absence, pausing, play, proposals, seating
from bot.tables.rights import require_host, require_lobby, require_seat
from bot.tables.table import AnyTable
from bot.ui import inputs, replies
from bot.ui.layout import Field, Layout, Row, Select, Text
from cogs.game_ui.button_ids import Action, ButtonId, button_id
from cogs.game_ui.table_view import TableView
from cogs.services import Services
from cogs.table import (
    challenges,
    ended_games,
    leaving,
    options_form,
    review_button,
    striking,
    typed_moves,
)
from cogs.table.lobby import summary
from cogs.table.opening import Setup, open_table
from cogs.table.proposals import receipt
from cogs.table.request import Request, seated
from cogs.table.starting import join_or_start


class Click(Request[Any]):
    """A request that came from one of the table's own buttons, menus or forms."""

    def __init__(
        self, services: Services, interaction: discord.Interaction, button: ButtonId
    ) -> None:
        super().__init__(services, interaction, button.table_id)
        self.args = button.args
        self.is_private = replies.is_private(interaction)

    async def apply(self, change: Callable[..., AnyTable], *args: object) -> None:
        """Make one change, and answer so."""
        async with self.updating():
            await self.change(change, *args)

    async def refresh(self) -> None:
        """Change nothing, and answer so."""
        async with self.updating():
            await self.mark_present()


async def _move(click: Click) -> None:
    step, verb, *args = click.args
    if click.interaction.type is discord.InteractionType.modal_submit:
        await typed_moves.make(click, int(step), (verb, *args), inputs.typed(click.interaction))
        return
    try:
        async with click.updating():
            await click.move(int(step), Move(verb, tuple(map(int, args))))
    except StaleMoveError:  # The player is shown their view as it is now.
        await (click.refresh() if click.is_private else click.send_view_copy())


async def _cheer(click: Click) -> None:
    step, verb, *args = click.args
    move = Move(verb, tuple(map(int, args)))
    click.require_cards_allowed()
    if not click.is_private:
        await _cheer_on_board(click, int(step), move)
        return
    try:
        await click.apply(play.cheer, int(step), move)
    except StaleMoveError:
        await click.refresh()


async def _cheer_on_board(click: Click, step: int, move: Move) -> None:
    """Note a cheer, and change nothing that anyone else could see."""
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


async def _leave(click: Click) -> None:
    if click.args == (leaving.CONFIRMED,):
        await leaving.confirm(click)
    elif click.table.state is None:
        await click.apply(absence.leave)
    else:
        await leaving.leave(click)


async def _terms(click: Click) -> None:
    terms, answer = click.args
    async with click.seating():
        if click.is_private:
            await click.change(seating.answer_terms, terms, TermsAnswer(answer))
            await replies.edit_ephemeral(click.interaction, seated())
        else:
            await click.apply(seating.answer_terms, terms, TermsAnswer(answer))


async def _deal(click: Click) -> None:
    async with click.updating():
        await click.deal()


async def _resume(click: Click) -> None:
    click.require_cards_allowed()
    await click.apply(pausing.resume)


async def _back(click: Click) -> None:
    require_seat(click.table, click.person)
    await click.refresh()


async def _propose(click: Click) -> None:
    [kind] = click.args
    table = await click.change(proposals.propose, kind)
    answer = replies.edit_ephemeral if click.is_private else replies.send_ephemeral
    await answer(click.interaction, receipt(table, kind))


async def _options(click: Click) -> None:
    table = await click.mark_present()
    require_host(table, click.person)
    view = TableView.of(table, write_ins=click.context.settings.write_ins)
    await _open_options(click, options_form.fields(click.ui, view, dealt=table.state is not None))


async def _typed_options(click: Click) -> None:
    require_host(click.table, click.person)
    require_lobby(click.table)
    view = TableView.of(click.table)
    await _open_options(click, options_form.typed_fields(click.ui, view, click.args))


async def _open_options(click: Click, fields: Sequence[Field | Select]) -> None:
    form_id = button_id(click.table_id, Action.SET_OPTIONS, *options_form.marks(click.ui, fields))
    await replies.open_form(click.interaction, _("Options"), form_id, fields)


async def _set_options(click: Click, values: Mapping[str, str], shown: Sequence[str] = ()) -> None:
    change = partial(options_form.change, ui=click.ui, values=values, shown=shown)
    if not click.is_private:
        async with click.updating():
            await click.change_options(change)
        return
    view = TableView.of(await click.change_options(change))  # Older releases sent a panel.
    again = Row((view.button(_("Options"), Action.OPTIONS),))
    await replies.edit_ephemeral(click.interaction, Layout((Text(summary(click.ui, view)), again)))


async def _rematch(click: Click) -> None:
    services, interaction = click.services, click.interaction
    sitting = services.tables.in_channel(interaction.channel_id or 0)
    if sitting and sitting.guild_id and sitting.rematch_of == click.table_id:
        await Request(services, interaction, sitting.id).take_seat()
    elif (ended := await ended_games.find(services, click.table_id)) is None:
        if not click.args:  # The buttons of earlier releases do not name the game.
            raise RefusalError(_("That game is no longer on record. `/help` shows how to start."))
        await join_or_start(services, interaction, services.uis[click.args[0]])
    elif ended.challengers:
        await challenges.rematch(services, interaction, services.uis[ended.game], ended)
    else:
        setup = Setup.of_rematch(ended, interaction.user.id)
        try:
            await open_table(services, interaction, services.uis[ended.game], setup)
        except NoRoomError as error:
            error.rematch_of = ended.id
            raise


HANDLERS: dict[Action, Callable[[Click], Awaitable[None]]] = {
    Action.MOVE: _move,
    Action.FORM: lambda click: typed_moves.ask(click, click.args[1:]),
    Action.RETYPE: lambda click: typed_moves.ask(
        click, click.args, inputs.quoted(click.interaction)
    ),
    Action.STRIKE: lambda click: striking.handle(click, click.args),
    Action.CHEER: _cheer,
    Action.JOIN: _join,
    Action.LEAVE: _leave,
    Action.ADD_COMPUTER: lambda click: click.apply(seating.add_computer),
    Action.DEAL: _deal,
    Action.MY_CARDS: Click.show_view,
    Action.REMATCH: _rematch,
    Action.TERMS: _terms,
    Action.BACK: _back,
    Action.PAUSE: lambda click: click.apply(pausing.pause),
    Action.RESUME: _resume,
    Action.SKIP_WAIT: lambda click: click.apply(pausing.skip_wait, int(click.args[0])),
    Action.PROPOSE: _propose,
    Action.AGREE: lambda click: click.apply(proposals.agree, click.args[0], int(click.args[1])),
    Action.OBJECT: lambda click: click.apply(proposals.oppose, click.args[0], int(click.args[1])),
    Action.OPTIONS: _options,
    Action.PRESET: lambda click: _set_options(click, {options_form.LENGTH: click.args[0]}),
    Action.CHOOSE: lambda click: _set_options(
        click, {click.args[0]: inputs.selected(click.interaction)}
    ),
    Action.TYPE: _typed_options,
    Action.SET_OPTIONS: lambda click: _set_options(
        click, inputs.submitted(click.interaction), click.args
    ),
    Action.DECLINE: lambda click: click.apply(seating.decline),
    Action.STAY: leaving.stay,
    Action.REVIEW: lambda click: review_button.show(
        click.services, click.interaction, click.table_id, int(click.args[0])
    ),
    Action.OWN: lambda click: click.ui.buttons[click.args[0]](click),
}
