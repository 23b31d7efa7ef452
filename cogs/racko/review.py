"""The layout of a hand's review, which compares a player's moves with the Expert computer's."""

from bot.games.racko.computer.review import Difference, Review
from bot.games.racko.types import Hint, Why
from bot.games.racko.views import PublicView
from bot.i18n import _, ngettext
from bot.ui.layout import Block, Gap, Text
from cogs.racko import hints
from cogs.racko.board import rack_line


def review(view: PublicView, found: Review) -> list[Block]:
    title = _("### Review") if view.is_solitaire else _("### Review of hand {number}")
    if found.shown:
        summary = _(
            "-# The expert computer would have played these turns differently. It knew only "
            "what you knew. The biggest difference is first."
        )
    elif found.differs:
        summary = _(
            "The expert would have played a few turns differently, but I have no simple "
            "reason to show you."
        )
    else:
        summary = _("The expert would have played every turn as you did.")
    blocks: list[Block] = [Text(title.format(number=view.history[-1].number)), Text(summary)]
    for difference, hint in found.shown:
        blocks += [Gap(), *map(Text, _turn(difference, hint))]
    return blocks


def _turn(difference: Difference, hint: Hint) -> list[str]:
    view, slot = difference.view, difference.played
    if view.has_drawn:
        heading = _("**Turn {number}** · you had drawn **{card}**")
    else:
        heading = _("**Turn {number}** · the discard was **{card}**")
    played = hints.move(
        view.move_to(slot).verb, view.card, None if slot is None else view.rack[slot]
    )
    reason = hints.reason(hint) if slot is None else _compared(hint)
    return [
        heading.format(number=difference.turn, card=view.card),
        rack_line(view.rack),
        _("You: {move}").format(move=played),
        _("Expert: {move}").format(move=hints.move(hint.verb, hint.card, hint.out)),
        f"💡 {reason[0].upper()}{reason[1:]}.",
    ]


def _compared(hint: Hint) -> str:
    """Return the text that says why the Expert computer's move (`hint`) beats the player's swap.

    `hint.after` measures the rack after the Expert's move, such as by the swaps still needed. Here
    `hint.before` is the same measure after the player's swap.
    """
    assert hint.why is not None
    text = {
        Why.CLOSER: ngettext(
            "you then need {after} more swap to win. After your move, you needed {before}",
            "you then need {after} more swaps to win. After your move, you needed {before}",
            hint.after,
        ),
        Why.RUN: _("you then have a run of {after}, which earns a bonus if you win"),
        Why.MORE_HELP: _(
            "{after} of the hidden cards would then help. After your move, only {before} did"
        ),
    }.get(hint.why)
    reason = text.format(before=hint.before, after=hint.after) if text else hints.reason(hint)
    if hint.out is None and hint.why not in {Why.NO_HELP, Why.WORTH_A_DRAW}:
        return _("leave the rack as it is: {reason}").format(reason=reason)
    return reason
