"""Building the content of a table's Discord messages, both the public and each player's own."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from discord import ButtonStyle

from bot.games.types import O, Presence, S
from bot.i18n import _, speaking
from bot.messages.keys import ProposalKey, RoundKey
from bot.messages.wanted import WantedMessage
from bot.tables import deadlines, seating
from bot.tables.rights import require_dealt
from bot.tables.table import AnyTable, Pace, Table
from bot.ui.layout import Block, Button, Gap, Layout, Picture, Row, Text, fit, paginate, rows
from cogs import seasons
from cogs.access import permission_names
from cogs.channel_context import DisplayRights, age_restriction_text
from cogs.game_ui.base import AnyGameUI, Board
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView
from cogs.table import paused, review, standings
from cogs.table.features import Features, KindUI
from cogs.table.lobby import duration, rejoin_hint
from cogs.table.proposals import question


class TableLayouts:
    """Builds the layouts of each table's messages, in the table's language.

    A game's UI is given only views, never the state with its secrets.
    """

    def __init__(
        self,
        uis: Mapping[str, AnyGameUI],
        display_rights: Callable[[AnyTable], DisplayRights],
        features: Features | None = None,
        *,
        simulated: bool = False,
    ) -> None:
        """`uis` has each game's UI by game name. `display_rights` tells what a table may show.

        Set `simulated` for the demo's web page, which has no DMs, working links or deadlines.
        """
        self._simulated = simulated
        self._uis = uis
        self._features = features or Features()
        self._display_rights = display_rights

    @contextmanager
    def _using(
        self, table: Table[O, S], rights: DisplayRights | None = None
    ) -> Iterator[tuple[AnyGameUI, TableView[O]]]:
        """Yield the game's UI and the `TableView`.

        The block uses the table's language, whoever has clicked.
        """
        ui = self._uis[table.game.name]
        with speaking(table.language):
            rights = rights or self._display_rights(table)
            view = TableView.of(table, write_ins=rights.write_ins)
            yield ui, replace(view, deadline=None) if self._simulated else view

    def _shown(self, table: Table[O, S], blocks: Iterable[Block]) -> tuple[Block, ...]:
        """Return the blocks, minus any picture with characters that the font lacks.

        All pictures are dropped if the server has turned them off, or the bot may not attach files.
        """
        return tuple(
            block
            for block in blocks
            if not isinstance(block, Picture)
            or (self._display_rights(table).pictures() and block.drawing.legible())
        )

    def channel(self, table: Table[O, S], done: Container[int]) -> list[WantedMessage]:
        """Return the table's public messages, without the results of the round numbers in `done`.

        A round in play and its result have the same `RoundKey`, so the message that showed the
        round is edited to show the result.
        """
        if table.kind.is_personal:
            return []
        kind_ui = self._features.kind_ui(table.kind.name)
        with self._using(table) as (ui, view):
            public = None if table.state is None else table.game.public(table.state)
            finished = {} if public is None else ui.finished_rounds(public)
            if not table.ending:  # A round that is over keeps its board until the next begins.
                finished = {n: each for n, each in finished.items() if n != view.status.round}
            withheld = table.adult and not self._display_rights(table).cards
            wanted = [
                WantedMessage(RoundKey(number, part), layout, final=True)
                for number, result in finished.items()
                if not withheld and number not in done and (blocks := ui.recap(view, result))
                for part, layout in enumerate(paginate(self._shown(table, blocks), ui.accent))
            ]
            if table.ending:
                more = self._features.buttons(table)
                champions = seasons.champion_lines(self._uis, table.champions)
                current = view.status.round
                number = current + 1 if current in finished else current
                shows_best = table.result and not withheld
                best = self._shown(table, ui.highlights(view, public)) if shows_best else ()
                notes = (
                    Text(_("-# **{label}** is for moderators.").format(label=offer.button.label))
                    for offer in self._features.for_moderators(table)
                )
                layouts = paginate(
                    self._shown(
                        table, (*_ending(ui, kind_ui, table, best, champions, more), *notes)
                    ),
                    ui.accent if table.result else None,
                )
                return wanted + [
                    WantedMessage(RoundKey(number, part), layout, final=True)
                    for part, layout in enumerate(layouts)
                ]
            if table.state is None:
                champions = seasons.champion_lines(self._uis, table.champions)
                more = self._features.buttons(table)
                wanted += _lobby(ui, kind_ui, table, view, champions, more)
            elif table.kind.in_server:  # A game in a DM has only a private view.
                board = ui.board(view, public)
                blocks = [Text(age_restriction_text())] if withheld else board.blocks
                board = replace(board, blocks=self._shown(table, blocks))
                wanted += _board(ui, table, view, board)
            return wanted + [
                WantedMessage(
                    ProposalKey(proposal.kind, proposal.target), question(ui, table, proposal)
                )
                for proposal in table.proposals
            ]

    def private(
        self,
        table: Table[O, S],
        seat: int,
        board_url: str | None,
        blocked: Sequence[str] = (),
        *,
        missing: Sequence[str] = (),
        in_channel: bool = False,
    ) -> Layout:
        rights = self._display_rights(table)
        with self._using(table, rights) as (ui, view):
            if not rights.cards:
                return Layout((Text(age_restriction_text()),))
            bar = rights.bar_on(table.players[seat].user_id or 0) if ui.text_moves else None
            own = replace(view, bar=bar) if bar else view
            blocks = _private(ui, self._features.kind_ui(table.kind.name), own, table, seat)
            if blocked:
                shown = "\n".join(Layout(tuple(blocks)).texts)
                blocked = [text for text in blocked if text.strip() not in shown]
            if blocked and table.players[seat].presence is Presence.HERE:
                note = Text(_("-# ⚠️ I could not post this in the channel:"))
                blocks += [Gap(), note, *(Text(text, spare=True) for text in blocked)]
            if board_url is None:
                blocks.append(_cannot_update(table.channel_id, missing))
            elif table.kind.in_server and not self._simulated:
                if table.players[seat].presence is not Presence.HERE:
                    board_url = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
                blocks.append(Text(f"-# {_link_to_board(board_url)} · <#{table.channel_id}>"))
                blocks.append(_switch_place_tip(table, seat, in_channel=in_channel))
            return fit(self._shown(table, blocks), ui.accent)

    def board_stays(self, board_url: str) -> str:
        text = _("The board cannot move during a vote.")
        return text if self._simulated else f"{text} {_link_to_board(board_url)}"

    def inactive_dm(self, table: Table[O, S], layout: Layout) -> Layout:
        with self._using(table) as (_ui, view):
            note = _("-# This copy no longer updates. Tap any button to play here again.")
            return replace(layout, blocks=(*layout.blocks, Text(note), Row((view.my_cards(),))))

    def new_dm(self, table: Table[O, S]) -> Layout:
        with self._using(table) as (ui, view):
            name = _(ui.round_name).format(number=view.status.round)
            text = _("{title} · {round}: here are your cards.").format(title=ui.title, round=name)
            return _reminder(view, (), text)

    def reminder(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        with self._using(table) as (ui, view):
            text = ui.reminder_text(table.game.public(require_dealt(table)))
            text = text.format(channel=f"<#{table.channel_id}>")
            return _reminder(view, mentioned, f"{text} {_time_left(table)}".strip())

    def closed_dms(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        with self._using(table) as (_ui, view):
            text = _("I cannot send you DMs. Tap **My cards** to play here.")
            return _reminder(view, mentioned, text)

    def barred_dms(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        with self._using(table) as (_ui, view):
            text = _("Discord is not letting me send DMs. Tap **My cards** to play here.")
            return _reminder(view, mentioned, text)

    def without_text(self, table: Table[O, S], layout: Layout, by_automod: bool) -> Layout:
        with self._using(table):
            text = _("⚠️ Discord did not let me post this message.")
            if by_automod:
                text = _("⚠️ This server's AutoMod blocked this message.")
            if table.state is not None:
                text += " " + _("Players can read it under **My cards**.")
            mentions = [f"<@{user_id}>" for user_id in layout.pings]
            buttons = (block for block in layout.blocks if isinstance(block, Row))
            return replace(layout, blocks=(Text(" ".join([*mentions, text])), *buttons))


def _cannot_update(channel_id: int, missing: Sequence[str]) -> Text:
    if missing:
        text = _(
            "⚠️ I lack {permissions} in {channel}, so I cannot update the board. Tell an admin."
        )
    else:
        text = _(
            "⚠️ Discord does not let me update the board in {channel}. "
            "Ask an admin to use `/status` there."
        )
    return Text(text.format(permissions=permission_names(missing), channel=f"<#{channel_id}>"))


def _link_to_board(url: str) -> str:
    return _("[Go to the board]({url})").format(url=url)


def _lobby(
    ui: AnyGameUI,
    kind_ui: KindUI,
    table: Table[O, S],
    view: TableView[O],
    champions: Sequence[Text],
    more: list[Button],
) -> list[WantedMessage]:
    """Return any announcements, such as last month's winners, followed by the lobby's message.

    Announcements get the `RoundKey`s of round 0, since the lobby's message is later edited to show
    round 1. `more` are extra buttons for the lobby.
    """
    above = [Layout(tuple(champions), ui.accent)] if champions else []
    above += kind_ui.announcements(ui, table)
    wanted = [WantedMessage(RoundKey(0, n), layout, final=True) for n, layout in enumerate(above)]
    layout, opening = kind_ui.lobby(ui, table, view, more), _opening(ui, kind_ui, table)
    return [*wanted, WantedMessage(RoundKey(1, 0), layout, board=True, opening=opening)]


def _opening(ui: AnyGameUI, kind_ui: KindUI, table: Table[O, S]) -> Layout | None:
    """The plain text that a lobby with invitations is first sent as, for notifications to show.

    None if the lobby invites nobody.
    """
    if not table.invited:
        return None
    return Layout((kind_ui.invitation(ui, table),), pings=table.invited, plain=True)


def _ending(
    ui: AnyGameUI,
    kind_ui: KindUI,
    table: Table[O, S],
    highlights: Sequence[Block],
    champions: Sequence[Text],
    more: list[Button],
) -> list[Block]:
    """The blocks of a game's final message: the standings or why there are none, and buttons."""
    buttons = [*review.buttons(table), *more]
    if table.result is None:
        if table.awaits_rematch:
            buttons.insert(0, standings.rematch_button(table.id, table.game.name))
        elif table.was_stopped:
            buttons = [*kind_ui.new_game_buttons(table), *buttons]
        return [Text(kind_ui.no_result(ui, table)), *rows(*buttons)]
    *blocks, last_row = standings.with_highlights(
        ui, table.result, table.progress, highlights, buttons
    )
    return [
        *blocks,
        standings.how_it_ended(ui, table),
        Text(kind_ui.below_winners(table)),
        seasons.month_so_far(table.month_leaders),
        *([Gap(), *champions] if champions else ()),
        last_row,
    ]


def _reminder(view: TableView[O], mentioned: Sequence[int], text: str) -> Layout:
    text = " ".join([*(f"<@{user_id}>" for user_id in mentioned), text])
    return Layout((Text(text), Row((view.my_cards(),))), pings=tuple(mentioned), plain=True)


def _time_left(table: Table[O, S]) -> str:
    """The time left to move, in words, since Discord's countdown does not update on a phone."""
    if (seconds := deadlines.seconds_left(table)) is None:
        return ""
    if seconds <= deadlines.LAST_REMINDER_SECONDS[Pace.LIVE]:
        return _("Less than 30 seconds left.")
    if seconds < deadlines.MINUTE:
        return _("Less than a minute left.")
    return _("About {time} left.").format(time=duration(seconds))


def _switch_place_tip(table: Table[O, S], seat: int, *, in_channel: bool) -> Text:
    """Return a line telling the player how to get their cards by DM or in the channel instead.

    It is empty after their first move or round, while they are away, and with adult cards.
    """
    player = table.players[seat]
    is_first = table.status.round == max(player.joined_in, 1) and not table.ending
    if not is_first or player.first_steps or table.adult or player.presence is not Presence.HERE:
        return Text("")
    if in_channel:
        return Text(_("-# To get your cards by DM instead, send me any DM."), spare=True)
    text = _("-# To play in the channel instead, tap **My cards** there.")
    return Text(text, spare=True)


def _board(
    ui: AnyGameUI, table: Table[O, S], view: TableView[O], board: Board
) -> list[WantedMessage]:
    join = [view.button(_("Join"), Action.JOIN)] if ui.game.joins_late else []
    buttons = view.my_cards(), *join, view.button(_("More"), Action.MORE)
    notes = [paused.line(ui, view), *paused.resume_or_end(table, view)]
    if view.adult:
        notes.append(Text(_("🔞 These cards are not sent by DM. Tap **My cards**.")))
    layouts = paginate([*board.blocks, *notes, *rows(*buttons)], ui.accent)
    number, anchored, ballot = view.status.round, board.anchored, board.ballot
    return [
        WantedMessage(RoundKey(number, part), layout, board=True, anchored=anchored, ballot=ballot)
        for part, layout in enumerate(layouts)
    ]


def _private(
    ui: AnyGameUI, kind_ui: KindUI, view: TableView[O], table: Table[O, S], seat: int
) -> list[Block]:
    # The view of a player who is away or gone stays the same until the end, so it needs no edits.
    presence = table.players[seat].presence
    if presence is Presence.GONE:
        out = Text(_("You are out of this game of {title}").format(title=ui.title))
        may_return = seating.may_return(table, table.players[seat].user_id or 0)
        winners = standings.winners_line(ui, table.result) if table.result else ""
        return [out, Text(rejoin_hint() if may_return else winners)]
    if presence is Presence.AWAY and not table.ending:
        if ui.game.joins_late:
            text = _("You ran out of time twice in a row, so {title} goes on without you.")
        else:
            text = _("You ran out of time twice in a row. Come back, or you lose at {title}.")
        back = view.button(_("I'm back"), Action.BACK, style=ButtonStyle.primary)
        return [Text(text.format(title=ui.title)), Row((back,))]

    mine = table.game.private(require_dealt(table), seat)
    last, buttons = Text(ui.last_result(view, mine), spare=True), rows(*review.buttons(table))
    if table.ending is None:
        return [last, *buttons, paused.line(ui, view), *ui.private(view, mine)]
    if table.result:
        ending = Text(standings.winners_line(ui, table.result)), Text(kind_ui.below_winners(table))
        return [last, *ending, *buttons]
    return [last, Text(kind_ui.no_result(ui, table)), *buttons]
