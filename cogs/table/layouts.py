"""Which messages a table should have, and what each shows."""

import functools
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from discord import ButtonStyle

from bot.games.base import O, S
from bot.games.types import Presence
from bot.i18n import _, speaking
from bot.messages.layout import Block, Button, Layout, Picture, Row, Text, fit, paginate, rows
from bot.messages.wanted import WantedMessage
from bot.tables.rights import require_dealt
from bot.tables.table import AnyTable, PauseReason, Table
from cogs.channel_context import DisplayRights, awaits_age_restriction
from cogs.table import standings
from cogs.table.actions import Action
from cogs.table.game_ui import AnyGameUI, Board
from cogs.table.lobby import lobby
from cogs.table.proposals import question
from cogs.table.table_view import TableView

P = ParamSpec("P")
T = TypeVar("T")


def _in_its_language(
    layout: Callable[Concatenate["TableLayouts", Table[O, S], P], T],
) -> Callable[Concatenate["TableLayouts", Table[O, S], P], T]:
    """Make a layout in the table's language, whoever's click it answers."""

    @functools.wraps(layout)
    def spoken(
        screens: "TableLayouts", table: Table[O, S], /, *args: P.args, **named: P.kwargs
    ) -> T:
        with speaking(table.language):
            return layout(screens, table, *args, **named)

    return spoken


class TableLayouts:
    """Lays out each table's messages. It hands the game's UI views alone, never the state."""

    def __init__(
        self, uis: Mapping[str, AnyGameUI], display_rights: Callable[[AnyTable], DisplayRights]
    ) -> None:
        self._uis = uis
        self._display_rights = display_rights

    def _shown(self, table: Table[O, S], blocks: Iterable[Block]) -> list[Block]:
        """The blocks, less pictures that are not wanted, or whose letters the font lacks."""
        return [
            block
            for block in blocks
            if not isinstance(block, Picture)
            or (self._display_rights(table).pictures and block.drawing.legible())
        ]

    @_in_its_language
    def channel(self, table: Table[O, S], done: Container[int]) -> list[WantedMessage]:
        """Name each message for its round and part, so that a board turns into its own result."""
        ui, table_view = self._uis[table.game.name], TableView.of(table)
        view = None if table.state is None else table.game.public(table.state)
        finished = {} if view is None else ui.finished_rounds(view)
        withheld = table.adult and not self._display_rights(table).cards
        wanted = [
            WantedMessage(f"{number}.{part}", layout, final=True)
            for number, result in finished.items()
            if not withheld and number not in done and (blocks := ui.recap(table_view, result))
            for part, layout in enumerate(paginate(self._shown(table, blocks), ui.accent))
        ]
        if table.ending:
            round_number = table_view.status.round + (table_view.status.round in finished)
            layout = _ending(ui, table)
            layout = replace(layout, blocks=tuple(self._shown(table, layout.blocks)))
            return [*wanted, WantedMessage(f"{round_number}.0", layout, final=True)]
        if view is None:
            wanted.append(WantedMessage("1.0", lobby(ui, table), board=True))
        elif table.guild_id is not None:  # In a DM the private view is all the board there is.
            board = ui.board(table_view, view)
            if withheld:
                board = replace(board, blocks=[Text(awaits_age_restriction())])
            wanted += _board(
                ui, table_view, replace(board, blocks=self._shown(table, board.blocks))
            )
        return wanted + [
            WantedMessage(f"{proposal.kind}:{proposal.target}", question(ui, table, proposal))
            for proposal in table.proposals
        ]

    @_in_its_language
    def private(self, table: Table[O, S], seat: int, board_url: str | None) -> Layout:
        ui, table_view = self._uis[table.game.name], TableView.of(table)
        if table.adult and not self._display_rights(table).cards:
            return Layout((Text(awaits_age_restriction()),))
        blocks = _private(ui, table_view, table, seat)
        if board_url is None:
            text = _("⚠️ I lack a permission in {channel}, so the board lags. Tell an admin.")
            blocks.append(Text(text.format(channel=f"<#{table.channel_id}>")))
        elif table.guild_id is not None:
            if table.players[seat].presence is not Presence.HERE:
                board_url = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
            link = _("[Go to the board]({url})").format(url=board_url)
            blocks.append(Text(f"-# {link} · <#{table.channel_id}>"))
        return fit(self._shown(table, blocks), ui.accent)

    @_in_its_language
    def inactive_dm(self, table: Table[O, S], view: Layout) -> Layout:
        note = _("-# This copy no longer updates. Tap any button to play here again.")
        blocks = (*view.blocks, Text(note), Row((TableView.of(table).my_cards(),)))
        return replace(view, blocks=blocks)

    @_in_its_language
    def old_dm(self, table: Table[O, S], round_number: int) -> Layout:
        ui = self._uis[table.game.name]
        text = _("-# {title} · {round} is over.")
        return Layout(
            (Text(text.format(title=ui.title, round=_(ui.round_name).format(number=round_number))),)
        )

    @_in_its_language
    def nudge(self, table: Table[O, S], seat: int, *, in_channel: bool) -> Layout:
        text = _(self._uis[table.game.name].nudge).format(channel=f"<#{table.channel_id}>")
        return _notice(table, seat, text, mention=in_channel)

    @_in_its_language
    def closed_dms(self, table: Table[O, S], seat: int) -> Layout:
        text = _("Your DMs are closed. No harm done: tap **My cards** to play here.")
        return _notice(table, seat, text, mention=True)


def _notice(table: Table[O, S], seat: int, text: str, *, mention: bool) -> Layout:
    user_id = table.players[seat].user_id
    pings = (user_id,) if mention and user_id else ()
    blocks = Text(f"<@{user_id}> {text}" if pings else text), Row((TableView.of(table).my_cards(),))
    return Layout(blocks, pings=pings, plain=True)


def _ending(ui: AnyGameUI, table: Table[O, S]) -> Layout:
    if table.result:
        return standings.standings(ui, table.result, table.progress)
    assert table.ending is not None
    return Layout((Text(standings.no_result(ui, table.ending)),))


def _pause_line(ui: AnyGameUI, table_view: TableView[O]) -> Text:
    if table_view.pause_reason is PauseReason.PAUSED:
        return Text(_("⏸️ **Paused.** Any player can tap **Resume** on the board."))
    if table_view.pause_reason is None:
        return Text("")
    if ui.game.joins_late:
        return Text(_("⏸️ **Paused** until someone comes back or taps **Join**."))
    return Text(_("⏸️ **Paused** until someone comes back. Any tap will do."))


def _board(ui: AnyGameUI, table_view: TableView[O], board: Board) -> list[WantedMessage]:
    wait = table_view.status.wait
    buttons: list[Button] = [table_view.my_cards()]
    if ui.game.joins_late:
        buttons.append(table_view.button(_("Join"), Action.JOIN))
    if table_view.pause_reason is PauseReason.PAUSED:
        buttons.append(table_view.button(_("Resume"), Action.RESUME, style=ButtonStyle.success))
    elif table_view.deadline:
        buttons.append(table_view.button(_("Pause"), Action.PAUSE))
    if table_view.pause_reason or table_view.deadline:
        buttons.append(table_view.button(_("Options"), Action.OPTIONS))
    if wait and wait.can_skip and not table_view.pause_reason:
        buttons.append(table_view.button(_("Don't wait"), Action.SKIP_WAIT, table_view.status.step))
    notes = [_pause_line(ui, table_view)]
    if table_view.adult:
        notes.append(Text(_("🔞 These cards are not sent by DM. Tap **My cards**.")))
    layouts = paginate([*board.blocks, *notes, *rows(*buttons)], ui.accent)
    round_number, anchored, ballot = table_view.status.round, board.anchored, board.ballot
    return [
        WantedMessage(
            f"{round_number}.{part}", layout, board=True, anchored=anchored, ballot=ballot
        )
        for part, layout in enumerate(layouts)
    ]


def _private(ui: AnyGameUI, table_view: TableView[O], table: Table[O, S], seat: int) -> list[Block]:
    # What those who are not playing see never changes, so that it costs no edits.
    presence = table.players[seat].presence
    if presence is Presence.GONE:
        return [Text(_("You are out of this game of {title}").format(title=ui.title))]
    if presence is Presence.AWAY and not table.ending:
        text = _("You missed two deadlines running, so {title} is not waiting for you.")
        back = table_view.button(_("I'm back"), Action.BACK, style=ButtonStyle.primary)
        return [Text(text.format(title=ui.title)), Row((back,))]

    view = table.game.private(require_dealt(table), seat)
    last = Text(ui.last_result(table_view, view), spare=True)
    if table.ending is None:
        return [last, _pause_line(ui, table_view), *ui.private(table_view, view)]
    if table.result:
        return [last, Text(standings.winners_line(ui, table.result))]
    return [last, Text(standings.no_result(ui, table.ending))]
