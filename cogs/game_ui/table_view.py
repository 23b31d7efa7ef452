"""`TableView`: what a layout may know of a table, with helpers for names, scores and buttons."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from discord import ButtonStyle

from bot.games.typed_text import PENALTY_KEY
from bot.games.types import Level, O, Presence, S, Status
from bot.i18n import N_, _, ngettext
from bot.tables import dealing
from bot.tables.kinds import Kind
from bot.tables.table import Pace, PauseReason, Player, Table
from bot.text import countdown, escape_name
from bot.ui.layout import Button, Text, Toggle
from cogs.game_ui.button_ids import Action, button_id

T = TypeVar("T")

LEAVERS_NAMED = 3
LEVEL_NAMES = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.EXPERT: N_("expert")}


def label(name: str, *, computer: bool, level: Level | None = None) -> str:
    if not computer:
        return escape_name(name)
    return (
        f"{escape_name(name)} 🤖 ({_(LEVEL_NAMES[level])})" if level else f"{escape_name(name)} 🤖"
    )


def limit_leavers(
    ranked: Sequence[T], has_left: Callable[[T], object], most: int = LEAVERS_NAMED
) -> tuple[list[T], list[str]]:
    """Cut a ranked list of players so that it has at most `most` who have left the game.

    Returns the remaining players, and a list with one "N others have left" text if any were cut.
    """
    unnamed = [at for at, player in enumerate(ranked) if has_left(player)][most:]
    named = [player for at, player in enumerate(ranked) if at not in unnamed]
    if not unnamed:
        return named, []
    text = ngettext("{count} other has left", "{count} others have left", len(unnamed))
    return named, [text.format(count=len(unnamed))]


@dataclass(frozen=True, slots=True)
class TableView(Generic[O]):
    """The public facts of a table.

    It omits the game's state and seed, so layouts cannot leak them.
    """

    id: str
    options: O
    players: tuple[Player, ...]
    host: int | None
    """The host's seat, or None in a lobby with no people."""
    free_seats: int
    computers_to_add: int
    """How many computers **Deal** would add to a lobby that has too few players."""
    pace: Pace
    status: Status
    deadline: float | None
    """The Unix time by which the awaited players must move. None if no countdown is running."""
    closes_at: float | None
    """The Unix time at which the game will move on without waiting for `deadline`.

    It is set, for example, once everyone has voted. None if no such early end is scheduled.
    """
    clock_stopped: bool
    awaited: tuple[int, ...]
    pause_reason: PauseReason | None
    unpausable: frozenset[str]
    level: Level | None
    adult: bool
    penalty_struck: bool
    write_ins: bool
    """True if the server allows players to type text."""
    is_solo: bool
    kind: Kind
    bar: str | None = None
    """The message that tells the viewing player that moderation has barred them from typing cards.

    None if they are not barred, and always None outside their private view.
    """

    @staticmethod
    def of(table: Table[O, S], *, write_ins: bool = True) -> "TableView[O]":
        running = None if table.clock_stopped else table.deadline
        return TableView(
            id=table.id,
            options=table.options,
            players=table.players,
            host=table.people.get(table.host),
            free_seats=table.free_seats,
            computers_to_add=len(dealing.as_dealt(table).players) - len(table.players),
            pace=table.pace,
            status=table.status,
            deadline=running.at if running else None,
            closes_at=running.closes_at if running else None,
            clock_stopped=table.clock_stopped,
            awaited=table.awaited,
            pause_reason=table.pause_reason,
            unpausable=table.game.unpausable,
            level=table.game.level(table.options),
            adult=table.adult,
            penalty_struck=any(each.key.startswith(PENALTY_KEY) for each in table.strikes),
            write_ins=write_ins,
            is_solo=table.is_solo,
            kind=table.kind,
        )

    def name(self, seat: int) -> str:
        player = self.players[seat]
        return label(player.name, computer=player.presence is Presence.COMPUTER)

    def full_name(self, seat: int) -> str:
        """The player's name, followed by the difficulty level if the player is a computer."""
        player = self.players[seat]
        return label(player.name, computer=player.presence is Presence.COMPUTER, level=self.level)

    def user(self, user_id: int) -> str:
        """The name of a user by id. For a user with no seat it is a mention, which pings nobody."""
        seats = (seat for seat, player in enumerate(self.players) if player.user_id == user_id)
        return next(map(self.name, seats), f"<@{user_id}>" if user_id > 0 else _("someone"))

    def names(self, seats: Iterable[int]) -> str:
        return ", ".join(map(self.name, seats))

    def scores(self, points: Sequence[int]) -> str:
        """Format the players' names and points on one line, the highest first."""
        notes = {Presence.AWAY: _("away"), Presence.GONE: _("has left")}
        ranked = sorted(range(len(points)), key=lambda seat: -points[seat])
        named, others = limit_leavers(
            ranked, lambda seat: self.players[seat].presence is Presence.GONE
        )
        parts = []
        for seat in named:
            note = notes.get(self.players[seat].presence)
            score = f"{self.full_name(seat)} **{points[seat]}**"
            parts.append(f"{score} ({note})" if note else score)
        return " · ".join(parts + others)

    def tip(self, seat: int, text: str, *verbs: str) -> Text:
        """Return `text` as a beginner's tip, or an empty text once the seat no longer needs it.

        `verbs` names the moves that the tip explains. The tip is dropped once the seat has made one
        of them and the game has moved to a later step.
        """
        steps = self.players[seat].first_steps
        known = any(steps.get(verb, self.status.step) != self.status.step for verb in verbs)
        return Text("" if known else f"💡 {text}", spare=True)

    def timed(self, text: str) -> str:
        """Return the text followed by a countdown to the deadline, if the clock is running."""
        if self.deadline is None:
            return text
        return _("{text} · time runs out {when}").format(text=text, when=countdown(self.deadline))

    def waiting(self) -> str:
        if not self.awaited:
            return ""
        return self.timed(_("⏳ Waiting for {names}").format(names=self.names(self.awaited)))

    def button(
        self, text: str, action: str, *args: object, style: ButtonStyle = ButtonStyle.secondary
    ) -> Button:
        return Button(text, button_id(self.id, action, *args), style)

    def my_cards(self) -> Button:
        return self.button(_("My cards"), Action.MY_CARDS, style=ButtonStyle.primary)

    def move(
        self,
        text: str,
        verb: str,
        *args: int,
        style: ButtonStyle = ButtonStyle.secondary,
        enabled: bool = True,
    ) -> Button:
        """A button that makes a move.

        It is disabled during a pause, unless the verb is `unpausable`.
        """
        custom_id = button_id(self.id, Action.MOVE, self.status.step, verb, *args)
        playable = not self.pause_reason or verb in self.unpausable
        return Button(text, custom_id, style, enabled and playable)

    def cheer(self, text: str, verb: str, *args: int, clicked: bool = False) -> Button:
        """A button for a move that spectators may also make, such as marking an answer as funny.

        `clicked` highlights it, to show that the viewer has already clicked it.
        """
        custom_id = button_id(self.id, Action.CHEER, self.status.step, verb, *args)
        return Toggle(text, custom_id, ButtonStyle.primary if clicked else ButtonStyle.secondary)

    def form(self, text: str, verb: str, *args: int, enabled: bool = True) -> Button:
        """A button that opens a form. Submitting the form makes the move, with the typed text."""
        custom_id = button_id(self.id, Action.FORM, self.status.step, verb, *args)
        return self.move(text, verb, enabled=enabled)._replace(custom_id=custom_id)
