"""Which messages a table should have, and what each shows."""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

from bot.delivery.page import Block, Page, Row, Text, fit, paginate
from bot.delivery.screens import Sheet
from bot.host.table import AnyTable
from bot.i18n import _
from cogs.table import standings
from cogs.table.face import Face
from cogs.table.lobby import lobby
from cogs.table.scene import Scene


class TableScreens:
    """The only place where a table's state meets a layout, and it passes on views alone."""

    def __init__(self, faces: Mapping[str, Face[Any, Any, Any]]) -> None:
        self._faces = faces

    def channel(self, table: AnyTable, done: Container[int]) -> list[Sheet]:
        """A sheet is named for its chapter and part, so a board turns into its own result."""
        face, scene = self._faces[table.game.name], Scene.of(table)
        if table.state is None:
            if table.ending:
                return [Sheet("1.0", self._ending(table), final=True)]
            return [Sheet("1.0", lobby(face, scene, table.game.seats, table.called), board=True)]

        view, sheets = table.game.public(table.state), []
        for result in view.history:
            if result.number not in done and (blocks := face.recap(scene, result)):
                sheets += [
                    Sheet(f"{result.number}.{part}", page, final=True)
                    for part, page in enumerate(paginate(blocks, face.accent))
                ]

        chapter = scene.status.chapter
        if table.ending:
            finished = any(result.number == chapter for result in view.history)
            return [*sheets, Sheet(f"{chapter + finished}.0", self._ending(table), final=True)]
        board = face.board(scene, view)
        pages = paginate([*board.blocks, Row((scene.my_cards(),))], face.accent)
        return sheets + [
            Sheet(
                f"{chapter}.{part}", page, board=True, anchored=board.anchored, ballot=board.ballot
            )
            for part, page in enumerate(pages)
        ]

    def _ending(self, table: AnyTable) -> Page:
        face = self._faces[table.game.name]
        if table.result:
            return standings.standings(face, table.result)
        assert table.ending is not None
        return Page((Text(standings.no_result(face, table.ending)),))

    def private(self, table: AnyTable, seat: int, board_url: str) -> Page:
        face, scene = self._faces[table.game.name], Scene.of(table)
        blocks: list[Block] = []
        if last := face.last_result(scene, table.game.public(table.state)):
            blocks.append(Text(last, spare=True))
        if table.result and table.ending:
            blocks.append(Text(standings.crown(face, table.result)))
        elif table.ending:
            blocks.append(Text(standings.no_result(face, table.ending)))
        else:
            blocks += face.private(scene, table.game.private(table.state, seat))
        if table.guild_id is not None:
            link = _("[Go to the board]({url})").format(url=board_url)
            blocks.append(Text(f"-# {link} · <#{table.channel_id}>"))
        return fit(blocks, face.accent)

    def parked(self, table: AnyTable, view: Page) -> Page:
        note = _("-# This copy no longer updates. Tap any button to play here again.")
        blocks = (*view.blocks, Text(note), Row((Scene.of(table).my_cards(),)))
        return replace(view, blocks=blocks)

    def retired(self, table: AnyTable, chapter: int) -> Page:
        face = self._faces[table.game.name]
        text = _("-# {title} · {chapter} is over.")
        return Page((Text(text.format(title=face.title, chapter=face.chapter(chapter))),))

    def closed_dms(self, table: AnyTable, seat: int) -> Page:
        user_id = table.players[seat].user_id
        assert user_id is not None
        text = _("{mention}, your DMs are closed. No harm done: tap **My cards** to play here.")
        blocks = Text(text.format(mention=f"<@{user_id}>")), Row((Scene.of(table).my_cards(),))
        return Page(blocks, pings=(user_id,), plain=True)
