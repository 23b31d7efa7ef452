"""The **Hint** button, and the wording of a hint."""

import asyncio
from dataclasses import replace

from bot.errors import RefusalError
from bot.games.racko import turn
from bot.games.racko.computer.hints import advise
from bot.games.racko.types import Hint, Options, Reason, Verb, Why
from bot.games.racko.views import SeatView
from bot.games.types import IllegalMoveError
from bot.i18n import _, ngettext
from bot.tables.rights import require_dealt, require_seat
from bot.tables.table import AnyTable, Person
from cogs.game_ui.request import GameRequest


async def give_hint(request: GameRequest[Options]) -> None:
    """Handle a click on **Hint**: compute a hint, and add it to the player's private view.

    The hint is computed before the table's lock is taken.
    """
    table = await request.mark_present()
    seat = require_seat(table, request.person)
    if table.state is None or not table.options.hints:
        raise RefusalError(_("Hints are off in this match. Turn `hints` on for the next."))
    view = table.game.private(table.state, seat)
    if view.public.turn != seat:
        raise IllegalMoveError(Reason.NOT_YOUR_TURN)
    hint = view.hint
    if hint is None or hint.card != view.card:
        hint = await asyncio.to_thread(advise, view)

    def show(table: AnyTable, _person: Person) -> AnyTable:
        state = require_dealt(table)
        is_wanted = view.hint != hint and table.game.private(state, seat) == view
        return replace(table, state=turn.with_hint(state, hint)) if is_wanted else table

    async with request.updating():
        await request.change(show)


def line(hint: Hint, view: SeatView) -> str:
    """Return the hint's text, worded for the player's next click.

    If the player has since drawn a card, the hint is crossed out instead of removed, because a
    shorter message would move the card buttons.
    """
    slot = None if hint.out is None else view.rack.index(hint.out)
    is_current = hint.card == view.card
    advice = move(view.move_to(slot).verb if is_current else hint.verb, hint.card, hint.out)
    text = f"{advice}."
    if hint.why:
        text = _("{advice}, because {reason}.").format(advice=advice, reason=reason(hint))
    return f"💡 {text}" if is_current else f"💡 ~~{text}~~"


def move(verb: str, card: int, out: int | None) -> str:
    return {
        Verb.DRAW: _("**Draw**"),
        Verb.TAKE: _("**Take {card}** and put it where **{out}** is"),
        Verb.SWAP: _("Put {card} where **{out}** is"),
        Verb.DISCARD: _("**Discard {card}**"),
        Verb.CANCEL: _("**Cancel** and draw"),
    }[Verb(verb)].format(card=card, out=out)


def reason(hint: Hint) -> str:
    assert hint.why is not None
    return {
        Why.WINS: _("that wins the hand"),
        Why.CLOSER: ngettext(
            "you then need only {after} more swap to win, not {before}",
            "you then need only {after} more swaps to win, not {before}",
            hint.after,
        ),
        Why.RUN: _("it makes a run of {after}, which earns a bonus if you win"),
        Why.MORE_HELP: _("then {after} of the hidden cards would help you, not {before}"),
        Why.IN_ORDER: _("your first {after} cards are then in order, and score if you lose"),
        Why.NEARER: _("{card} fits there, as that place needs a number near {after}"),
        Why.NO_HELP: _("{card} does not bring you closer to winning"),
        Why.WORTH_A_DRAW: _("{card} would help, but so would {after} of the {before} hidden cards"),
    }[hint.why].format(card=hint.card, before=hint.before, after=hint.after)
