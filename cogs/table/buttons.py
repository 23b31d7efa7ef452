"""What each of a table's buttons and menus does."""

from collections.abc import Awaitable, Callable

import discord

from bot.games.base import Answer
from bot.games.types import Move, StaleMoveError
from bot.i18n import _
from bot.messages.answers import forgiving, overwrite, whisper
from bot.store import results
from bot.tables import absence, pacing, play, seating, snapshot
from bot.tables import proposals as motions
from bot.tables.rights import require_host, require_seat
from bot.tables.table import AnyTable, RefusalError
from cogs.services import Services
from cogs.table import options_panel as options
from cogs.table.actions import Action, Do
from cogs.table.opening import open_table
from cogs.table.proposals import receipt
from cogs.table.request import Request, seated


class Click(Request):
    """A request that came from one of the table's own buttons or menus."""

    def __init__(
        self, services: Services, interaction: discord.Interaction, action: Action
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
    click.require_fit_place()
    step, verb, *args = click.args
    move, now = Move(verb, tuple(map(int, args))), click.services.host.now()
    try:
        table = await click.change(play.move, int(step), move, now)
    except StaleMoveError:
        table = click.table
        if not click.is_private:
            await click.whisper_view(table)
            return
    await click.update(table)


async def _join(click: Click) -> None:
    if table := await click.join():
        await click.update(table)


async def _terms(click: Click) -> None:
    mark, answer = click.args
    table = await click.change(seating.answer_terms, mark, Answer(answer))
    if click.is_private:
        await overwrite(click.interaction, seated())
    else:
        await click.update(table)


async def _deal(click: Click) -> None:
    await click.update(await click.deal())


async def _resume(click: Click) -> None:
    click.require_fit_place()
    await click.update(await click.change(pacing.resume))


async def _hurry(click: Click) -> None:
    await click.update(await click.change(pacing.hurry, int(click.args[0])))


async def _back(click: Click) -> None:
    require_seat(click.table, click.person)
    await click.update(await click.attend())


async def _propose(click: Click) -> None:
    [kind] = click.args
    await overwrite(click.interaction, receipt(await click.change(motions.propose, kind), kind))


async def _take_side(click: Click, side: Callable[..., AnyTable]) -> None:
    kind, target = click.args
    await click.update(await click.change(side, kind, int(target)))


async def _options(click: Click) -> None:
    table = await click.attend()
    require_host(table, click.person)
    await whisper(click.interaction, options.panel(click.face, table))


async def _set_options(click: Click, values: dict[str, str]) -> AnyTable:
    return await click.prepared(lambda table, who: options.change(click.face, table, who, values))


async def _preset(click: Click) -> None:
    await click.update(await _set_options(click, {"length": click.args[0]}))


async def _submit(click: Click) -> None:
    face = click.face
    table = await _set_options(click, options.submitted(click.interaction, *click.args))
    await overwrite(click.interaction, options.panel(face, table))


async def _type(click: Click) -> None:
    require_host(click.table, click.person)
    modal = options.form(click.face, click.table)
    with forgiving():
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
        called=tuple(user_id for user_id in stayed if user_id and 0 < user_id != clicker),
    )


async def _own(click: Click) -> None:
    await click.face.buttons[click.args[0]](click)


def _plain(change: Callable[..., AnyTable]) -> Callable[[Click], Awaitable[None]]:
    async def handler(click: Click) -> None:
        await click.update(await click.change(change))

    return handler


HANDLERS: dict[Do, Callable[[Click], Awaitable[None]]] = {
    Do.MOVE: _move,
    Do.JOIN: _join,
    Do.LEAVE: _plain(absence.leave),
    Do.ADD_COMPUTER: _plain(seating.add_computer),
    Do.DEAL: _deal,
    Do.MY_CARDS: Click.show_view,
    Do.REMATCH: _rematch,
    Do.TERMS: _terms,
    Do.BACK: _back,
    Do.PAUSE: _plain(pacing.pause),
    Do.RESUME: _resume,
    Do.HURRY: _hurry,
    Do.PROPOSE: _propose,
    Do.AGREE: lambda click: _take_side(click, motions.agree),
    Do.OBJECT: lambda click: _take_side(click, motions.oppose),
    Do.OPTIONS: _options,
    Do.PRESET: _preset,
    Do.CHOOSE: _submit,
    Do.TYPE: _type,
    Do.TYPED: _submit,
    Do.OWN: _own,
}
