"""What each of a table's buttons and menus does."""

from collections.abc import Awaitable, Callable

import discord

from bot.games.base import TermsAnswer
from bot.games.types import Move, StaleMoveError
from bot.i18n import _
from bot.messages.answers import edit_ephemeral, logging_failures, send_ephemeral
from bot.store import results
from bot.tables import absence, pacing, play, proposals, seating, snapshot
from bot.tables.rights import require_host, require_seat
from bot.tables.table import AnyTable, RefusalError
from cogs.services import Services
from cogs.table import options_panel as options
from cogs.table.actions import Action, ButtonId
from cogs.table.opening import open_table
from cogs.table.proposals import receipt
from cogs.table.request import Request, seated


class Click(Request):
    """A request that came from one of the table's own buttons or menus."""

    def __init__(
        self, services: Services, interaction: discord.Interaction, action: ButtonId
    ) -> None:
        super().__init__(services, interaction, action.table_id)
        self.args = action.args

    @property
    def is_private(self) -> bool:
        message = self.interaction.message
        return self.interaction.guild_id is None or bool(message and message.flags.ephemeral)

    async def update(self, table: AnyTable) -> None:
        """Answer by bringing the clicked message up to date."""
        if self.is_private:
            await self.services.answers.update_view(self.interaction, table)
        else:
            await self.services.answers.update_board(self.interaction, table)


async def _move(click: Click) -> None:
    click.require_cards_allowed()
    step, verb, *args = click.args
    move, now = Move(verb, tuple(map(int, args))), click.services.host.now()
    try:
        table = await click.change(play.move, int(step), move, now)
    except StaleMoveError:
        table = click.table
        if not click.is_private:
            await click.send_view_copy(table)
            return
    await click.update(table)


async def _join(click: Click) -> None:
    if table := await click.join():
        await click.update(table)


async def _terms(click: Click) -> None:
    mark, answer = click.args
    table = await click.change(seating.answer_terms, mark, TermsAnswer(answer))
    if click.is_private:
        await edit_ephemeral(click.interaction, seated())
    else:
        await click.update(table)


async def _deal(click: Click) -> None:
    await click.update(await click.deal())


async def _resume(click: Click) -> None:
    click.require_cards_allowed()
    await click.update(await click.change(pacing.resume))


async def _skip_wait(click: Click) -> None:
    await click.update(await click.change(pacing.skip_wait, int(click.args[0])))


async def _back(click: Click) -> None:
    require_seat(click.table, click.person)
    await click.update(await click.mark_present())


async def _propose(click: Click) -> None:
    [kind] = click.args
    await edit_ephemeral(
        click.interaction, receipt(await click.change(proposals.propose, kind), kind)
    )


async def _take_side(click: Click, side: Callable[..., AnyTable]) -> None:
    kind, target = click.args
    await click.update(await click.change(side, kind, int(target)))


async def _options(click: Click) -> None:
    table = await click.mark_present()
    require_host(table, click.person)
    await send_ephemeral(click.interaction, options.panel(click.ui, table))


async def _set_options(click: Click, values: dict[str, str]) -> AnyTable:
    return await click.prepared(lambda table, who: options.change(click.ui, table, who, values))


async def _preset(click: Click) -> None:
    await click.update(await _set_options(click, {"length": click.args[0]}))


async def _submit(click: Click) -> None:
    ui = click.ui
    table = await _set_options(click, options.submitted(click.interaction, *click.args))
    await edit_ephemeral(click.interaction, options.panel(ui, table))


async def _type(click: Click) -> None:
    require_host(click.table, click.person)
    modal = options.form(click.ui, click.table)
    with logging_failures():
        await click.interaction.response.send_modal(modal)


async def _rematch(click: Click) -> None:
    services, clicker = click.services, click.interaction.user.id
    result = await results.find(services.database, click.table_id)
    if result is None:
        raise RefusalError(_("That game is no longer on record. `/help` shows how to start."))
    stayed = [player.user_id for player in result.players if player.departure is None]
    await open_table(
        services,
        click.interaction,
        result.game,
        snapshot.read_options(services.host.games[result.game], result.options),
        computers=stayed.count(None),
        pace=result.pace,
        invited=tuple(user_id for user_id in stayed if user_id and 0 < user_id != clicker),
    )


async def _own(click: Click) -> None:
    await click.ui.buttons[click.args[0]](click)


def _plain(change: Callable[..., AnyTable]) -> Callable[[Click], Awaitable[None]]:
    async def handler(click: Click) -> None:
        await click.update(await click.change(change))

    return handler


HANDLERS: dict[Action, Callable[[Click], Awaitable[None]]] = {
    Action.MOVE: _move,
    Action.JOIN: _join,
    Action.LEAVE: _plain(absence.leave),
    Action.ADD_COMPUTER: _plain(seating.add_computer),
    Action.DEAL: _deal,
    Action.MY_CARDS: Click.show_view,
    Action.REMATCH: _rematch,
    Action.TERMS: _terms,
    Action.BACK: _back,
    Action.PAUSE: _plain(pacing.pause),
    Action.RESUME: _resume,
    Action.SKIP_WAIT: _skip_wait,
    Action.PROPOSE: _propose,
    Action.AGREE: lambda click: _take_side(click, proposals.agree),
    Action.OBJECT: lambda click: _take_side(click, proposals.oppose),
    Action.OPTIONS: _options,
    Action.PRESET: _preset,
    Action.CHOOSE: _submit,
    Action.TYPE: _type,
    Action.TYPED: _submit,
    Action.OWN: _own,
}
