"""Which messages a table should have, and what each shows."""

import functools
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord import ButtonStyle

from bot.games.types import Presence
from bot.i18n import _, speaking
from bot.messages.layout import Block, Button, Page, Picture, Row, Text, fit, paginate, rows
from bot.messages.wanted import Sheet
from bot.tables.table import AnyTable, Hold
from cogs.channel_context import Leeway, awaits_age_restriction
from cogs.table import standings
from cogs.table.actions import Do
from cogs.table.game_ui import AnyFace, Board
from cogs.table.lobby import lobby
from cogs.table.proposals import question
from cogs.table.table_view import Scene

P = ParamSpec("P")
T = TypeVar("T")


def _in_its_language(
    layout: Callable[Concatenate["TableScreens", AnyTable, P], T],
) -> Callable[Concatenate["TableScreens", AnyTable, P], T]:
    """A game's messages are the same whoever's click they answer."""

    @functools.wraps(layout)
    def spoken(screens: "TableScreens", table: AnyTable, /, *args: P.args, **named: P.kwargs) -> T:
        with speaking(table.language):
            return layout(screens, table, *args, **named)

    return spoken


class TableScreens:
    """The only place where a table's state meets a layout, and it passes on views alone."""

    def __init__(self, faces: Mapping[str, AnyFace], leeway: Callable[[AnyTable], Leeway]) -> None:
        self._faces = faces
        self._leeway = leeway

    def _shown(self, table: AnyTable, blocks: Iterable[Block]) -> list[Block]:
        """Less the pictures that are not wanted, or whose letters the font lacks."""
        return [
            block
            for block in blocks
            if not isinstance(block, Picture)
            or (self._leeway(table).pictures and block.drawing.legible())
        ]

    @_in_its_language
    def channel(self, table: AnyTable, done: Container[int]) -> list[Sheet]:
        """A sheet is named for its chapter and part, so a board turns into its own result."""
        face, scene = self._faces[table.game.name], Scene.of(table)
        view = None if table.state is None else table.game.public(table.state)
        history = view.history if view else ()
        withheld = table.adult and not self._leeway(table).cards
        sheets = [
            Sheet(f"{result.number}.{part}", page, final=True)
            for result in history
            if not withheld and result.number not in done and (blocks := face.recap(scene, result))
            for part, page in enumerate(paginate(self._shown(table, blocks), face.accent))
        ]
        if table.ending:
            chapter = scene.status.chapter
            chapter += any(result.number == chapter for result in history)
            page = _ending(face, table)
            page = replace(page, blocks=tuple(self._shown(table, page.blocks)))
            return [*sheets, Sheet(f"{chapter}.0", page, final=True)]
        if view is None:
            sheets.append(Sheet("1.0", lobby(face, table), board=True))
        elif table.guild_id is not None:  # In a DM the private view is all the board there is.
            board = face.board(scene, view)
            if withheld:
                board = replace(board, blocks=[Text(awaits_age_restriction())])
            sheets += _board(face, scene, replace(board, blocks=self._shown(table, board.blocks)))
        return sheets + [
            Sheet(f"{motion.kind}:{motion.target}", question(face, table, motion))
            for motion in table.motions
        ]

    @_in_its_language
    def private(self, table: AnyTable, seat: int, board_url: str | None) -> Page:
        face, scene = self._faces[table.game.name], Scene.of(table)
        if table.adult and not self._leeway(table).cards:
            return Page((Text(awaits_age_restriction()),))
        blocks = _private(face, scene, table, seat)
        if board_url is None:
            text = _("⚠️ I lack a permission in {channel}, so the board lags. Tell an admin.")
            blocks.append(Text(text.format(channel=f"<#{table.channel_id}>")))
        elif table.guild_id is not None:
            if table.players[seat].presence is not Presence.HERE:
                board_url = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
            link = _("[Go to the board]({url})").format(url=board_url)
            blocks.append(Text(f"-# {link} · <#{table.channel_id}>"))
        return fit(self._shown(table, blocks), face.accent)

    @_in_its_language
    def parked(self, table: AnyTable, view: Page) -> Page:
        note = _("-# This copy no longer updates. Tap any button to play here again.")
        blocks = (*view.blocks, Text(note), Row((Scene.of(table).my_cards(),)))
        return replace(view, blocks=blocks)

    @_in_its_language
    def retired(self, table: AnyTable, chapter: int) -> Page:
        face = self._faces[table.game.name]
        text = _("-# {title} · {chapter} is over.")
        return Page((Text(text.format(title=face.title, chapter=face.chapter(chapter))),))

    @_in_its_language
    def nudge(self, table: AnyTable, seat: int, *, in_channel: bool) -> Page:
        text = self._faces[table.game.name].nudge().format(channel=f"<#{table.channel_id}>")
        return _notice(table, seat, text, mention=in_channel)

    @_in_its_language
    def closed_dms(self, table: AnyTable, seat: int) -> Page:
        text = _("Your DMs are closed. No harm done: tap **My cards** to play here.")
        return _notice(table, seat, text, mention=True)


def _notice(table: AnyTable, seat: int, text: str, *, mention: bool) -> Page:
    user_id = table.players[seat].user_id
    pings = (user_id,) if mention and user_id else ()
    blocks = Text(f"<@{user_id}> {text}" if pings else text), Row((Scene.of(table).my_cards(),))
    return Page(blocks, pings=pings, plain=True)


def _ending(face: AnyFace, table: AnyTable) -> Page:
    if table.result:
        return standings.standings(face, table.result, table.progress)
    assert table.ending is not None
    return Page((Text(standings.no_result(face, table.ending)),))


def _hold_line(face: AnyFace, scene: Scene[Any]) -> Text:
    if scene.hold is Hold.PAUSED:
        return Text(_("⏸️ **Paused.** Any player can tap **Resume** on the board."))
    if scene.hold is None:
        return Text("")
    if face.joins_late:
        return Text(_("⏸️ **Paused** until someone comes back or taps **Join**."))
    return Text(_("⏸️ **Paused** until someone comes back. Any tap will do."))


def _board(face: AnyFace, scene: Scene[Any], board: Board) -> list[Sheet]:
    wait = scene.status.wait
    buttons: list[Button] = [scene.my_cards()]
    if face.joins_late:
        buttons.append(scene.button(_("Join"), Do.JOIN))
    if scene.hold is Hold.PAUSED:
        buttons.append(scene.button(_("Resume"), Do.RESUME, style=ButtonStyle.success))
    elif scene.deadline:
        buttons.append(scene.button(_("Pause"), Do.PAUSE))
    if scene.hold or scene.deadline:
        buttons.append(scene.button(_("Options"), Do.OPTIONS))
    if wait and wait.can_hurry and not scene.hold:
        buttons.append(scene.button(_("Don't wait"), Do.HURRY, scene.status.step))
    notes = [_hold_line(face, scene)]
    if scene.adult:
        notes.append(Text(_("🔞 These cards are not sent by DM. Tap **My cards**.")))
    pages = paginate([*board.blocks, *notes, *rows(*buttons)], face.accent)
    chapter, anchored, ballot = scene.status.chapter, board.anchored, board.ballot
    return [
        Sheet(f"{chapter}.{part}", page, board=True, anchored=anchored, ballot=ballot)
        for part, page in enumerate(pages)
    ]


def _private(face: AnyFace, scene: Scene[Any], table: AnyTable, seat: int) -> list[Block]:
    # What those who are not playing see never changes, so that it costs no edits.
    presence = table.players[seat].presence
    if presence is Presence.GONE:
        return [Text(_("You are out of this game of {title}").format(title=face.title))]
    if presence is Presence.AWAY and not table.ending:
        text = _("You missed two deadlines running, so {title} is not waiting for you.")
        back = scene.button(_("I'm back"), Do.BACK, style=ButtonStyle.primary)
        return [Text(text.format(title=face.title)), Row((back,))]

    view = table.game.private(table.state, seat)
    last = Text(face.last_result(scene, view.public) or "", spare=True)
    if table.ending is None:
        return [last, _hold_line(face, scene), *face.private(scene, view)]
    if table.result:
        return [last, Text(standings.crown(face, table.result))]
    return [last, Text(standings.no_result(face, table.ending))]
