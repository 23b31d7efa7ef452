"""Rackare's options in the lobby."""

import functools
import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate
from operator import mul

from bot.decks.library import DeckLibrary
from bot.games.rackare.game import Options
from bot.games.rackare.types import DEFAULT_TARGET, PENALTY_LENGTH, POINTS_TARGETS, SEATS, Mode
from bot.i18n import _, ngettext
from bot.tables.table import RefusalError
from bot.text import visible
from cogs.channel_context import ChannelContext
from cogs.rackare.board import goal
from cogs.rackare.pro import penalty
from cogs.table.game_ui import Choice, Typed
from cogs.table.options_panel import number, switch
from cogs.table.table_view import TableView

LENGTHS = {"quick": 3, "short": 5, "full": DEFAULT_TARGET}
SECONDS_A_ROUND = 75


@functools.cache
def expected_rounds(seats: int, target: int) -> int:
    """The mean number of rounds until someone has `target`, if all are equally funny.

    Let each seat win rounds as a Poisson process of rate 1. The mean time until the first is there
    is the integral of the chance that none is, and rounds come at the rate `seats`.
    """
    step, time = math.sqrt(target) / 40, 0.0
    for tick in range(int((2 * target + 5) / step)):
        at = (tick + 0.5) * step
        terms = accumulate((at / won for won in range(1, target)), mul, initial=math.exp(-at))
        short = sum(terms)
        time += step * short**seats
    return max(1, round(seats * time))


def with_penalty(options: Options, text: str, user_id: int) -> Options:
    """Proposing a penalty is asking for the pro rules."""
    text = visible(text).strip()
    if len(text) > PENALTY_LENGTH:
        message = _("A penalty can have {count} characters at most. Shorten it.")
        raise RefusalError(message.format(count=PENALTY_LENGTH))
    if text == options.penalty:
        return options
    proposer = user_id if text else None
    return replace(options, penalty=text, penalty_by=proposer, pro=options.pro or bool(text))


class RackareSetup:
    def __init__(self, library: DeckLibrary) -> None:
        self._library = library

    async def prepare(self, options: Options, context: ChannelContext) -> Options:
        """Mix the decks as they are now. One that has been removed is left out."""
        if context.guild_id is None:
            raise RefusalError(_("This game takes company. Start it in a channel on a server."))
        server_decks, allowed = (
            await self._library.server_decks(context.guild_id),
            context.age_restricted,
        )
        names = tuple(name for name in options.decks if name in server_decks.decks)
        names = names or server_decks.defaults(
            context.settings.decks, context.language, adult=allowed
        )
        adult = [name for name in names if server_decks.decks[name].adult]
        if adult and not allowed:
            text = _("**{name}** is an adult deck. Play it in an age-restricted channel.")
            raise RefusalError(text.format(name=adult[0]))
        version = await self._library.mix(server_decks, names)
        return replace(
            options,
            deck=version,
            prompts=options.prompts if version == options.deck else None,
            mixed=names,
            on_offer=server_decks.names(adult=allowed),
            adult=bool(adult),
        )

    def summary(self, table: TableView[Options]) -> list[str]:
        options = table.options
        judge = _("everyone votes") if options.mode is Mode.DEMOCRACY else _("the King judges")
        parts = [goal(options.points_target), judge]
        if options.king:
            parts.append(_("{name} is King first").format(name=table.user(options.king)))
        if options.pro:
            parts.append(_("pro rules"))
        if options.haiku:
            parts.append(_("haiku finale"))
        if options.decks or len(options.mixed) > 1 or options.adult:
            text = ngettext("deck: {names}", "decks: {names}", len(options.mixed))
            parts.append(text.format(names=", ".join(options.mixed)) + " 🔞" * options.adult)
        return parts

    def length(self, table: TableView[Options]) -> tuple[str, float]:
        rounds = expected_rounds(max(len(table.players), SEATS[0]), table.options.points_target)
        extent = ngettext("{count} round", "{count} rounds", rounds).format(count=rounds)
        return extent, rounds * SECONDS_A_ROUND

    def presets(self, options: Options) -> Mapping[str, str]:
        labels = {"quick": _("Quick game"), "short": _("Short game"), "full": _("Full game")}
        return {
            name: text for name, text in labels.items() if LENGTHS[name] != options.points_target
        }

    def question(self, table: TableView[Options]) -> str:
        options = table.options
        lines = [
            _("**Are you a pro?** If all are, some prompts carry Double, Swap or Penalty."),
            _("A yes also agrees to the penalty: {penalty}").format(penalty=penalty(options)),
        ]
        if options.penalty_by:
            lines.append(_("-# Proposed by {name}").format(name=table.user(options.penalty_by)))
        return "\n".join(lines)

    def choices(self, table: TableView[Options]) -> list[Choice]:
        options = table.options
        modes = {Mode.KING.value: _("The King judges"), Mode.DEMOCRACY.value: _("Everyone votes")}
        kings = {"0": _("The oldest account is King first")} | {
            str(player.user_id): _("{name} is King first").format(name=player.name)
            for player in table.players
            if player.user_id
        }
        decks = {name: _("Deck: {name}").format(name=name) for name in options.on_offer}
        return [
            *([Choice("decks", decks, ",".join(options.mixed), several=True)] if decks else []),
            Choice("mode", modes, options.mode.value),
            Choice("king", kings, str(options.king or 0)),
            switch("pro", options.pro, _("No pro rules"), _("Pro rules")),
            switch("haiku", options.haiku, _("No haiku finale"), _("Haiku finale")),
        ]

    def typed(self, table: TableView[Options]) -> list[Typed]:
        return [
            Typed("points_target", _("Points to win"), str(table.options.points_target), 6),
            Typed("penalty", _("Penalty"), table.options.penalty, PENALTY_LENGTH),
        ]

    def change(self, options: Options, name: str, value: str, user_id: int) -> Options:
        match name:
            case "length":
                return replace(options, points_target=LENGTHS[value])
            case "points_target":
                points = number(value, POINTS_TARGETS, _("Points to win"))
                return replace(options, points_target=points)
            case "decks":
                return replace(options, decks=tuple(value.split(",")))
            case "mode":
                return replace(options, mode=Mode(value))
            case "king":
                return replace(options, king=int(value) or None)
            case "pro":
                return replace(options, pro=value == "on")
            case "haiku":
                return replace(options, haiku=value == "on")
            case "penalty":
                return with_penalty(options, value, user_id)
        raise LookupError(name)
