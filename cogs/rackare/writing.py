"""The **Write** button and its form, and reformatting the typed text to look like a dealt card."""

from collections.abc import Iterable, Sequence

import discord

from bot.decks.files import cards
from bot.decks.files.capitals import Usage, names_in
from bot.decks.markdown import card_text, plain
from bot.decks.model import BLANK, DeckError, Prompt
from bot.decks.sentence import fill
from bot.errors import RefusalError
from bot.games.rackare.types import Options, Phase, Reason, Source, Verb
from bot.games.rackare.views import SeatView
from bot.games.types import IllegalMoveError
from bot.i18n import N_, _
from bot.text import shorten
from bot.ui.layout import DESCRIPTION_LIMIT, Button, Field, Text
from cogs.decks import mentions
from cogs.game_ui.table_view import TableView

FIELD = Field("card", N_("Your card"), longest=1000)
"""The form's text box.

It accepts more than a card's maximum length, so that an overlong text can be refused and returned
to its author instead of being cut off.
"""
EDIT_LABEL_LENGTH = 16


def button(table: TableView[Options], view: SeatView) -> list[Button]:
    if not (view.public.variant.write_ins and table.write_ins):
        return []
    enabled = not (view.laid or table.bar) and view.write_ins_left != 0
    return [table.form(_("Write"), Verb.WRITE, enabled=enabled)]


def edit_buttons(table: TableView[Options], view: SeatView) -> list[Button]:
    """Return an **Edit** button for each typed card in the player's unsubmitted sentence.

    The card in the last blank gets none, because **Write** edits it.
    """
    if view.laid or table.bar or not table.write_ins:
        return []
    return [
        table.form(edit_label(text), Verb.WRITE, blank)
        for blank, text in _written(view).items()
        if blank < view.public.pick - 1
    ]


def edit_label(card: str) -> str:
    return _("Edit “{card}”").format(card=shorten(plain(card), EDIT_LABEL_LENGTH))


def handed_back(view: SeatView) -> list[Text]:
    """Return a note quoting the cards that the player had typed before the prompt changed.

    One is dropped for each card typed since. Empty if none is left, or the player has submitted.
    """
    if view.laid or not (unused := _unused(view)):
        return []
    text = _("-# The prompt changed. You had written:")
    return [Text("\n".join([text, *(f"-# “{card_text(card)}”" for card in unused)]))]


def _written(view: SeatView) -> dict[int, str]:
    """Return the written cards among the player's picks, keyed by the index of their blank."""
    return {at: card.text for at, card in enumerate(view.picks) if card.source is Source.WRITTEN}


def _unused(view: SeatView) -> Sequence[str]:
    return view.handed_back[len(_written(view)) :]


def note(table: TableView[Options], view: SeatView) -> Text:
    """Return a line saying how many cards the player can still write, or why they cannot."""
    if view.laid or not button(table, view):
        return Text("")
    if table.bar:
        return Text(f"-# {table.bar}")
    left = view.write_ins_left
    if _written_last(view):
        text = _("**Write** again to change it.")
    elif left is None:
        text = _("Or **Write** your own.")
    elif left:
        text = _("Or **Write** your own: {count} left.").format(count=left)
    else:
        text = _("You have no cards left to write in this game.")
    return Text(f"-# {text}", spare=True)


def _written_last(view: SeatView) -> str:
    """Return the written card in the last blank, which **Write** would replace, or "" if none."""
    return _written(view).get(view.public.pick - 1, "")


def field(view: SeatView, verb: str, blank: int = -1, *_more: int) -> Field:
    """Return the text box for filling the next blank, or for editing the written card in `blank`.

    Raises an error that is shown to the player if they cannot write now.
    """
    if view.public.phase is not Phase.PLAY:
        raise RefusalError(_("There is no blank to fill just now. Write it in the next round."))
    if not view.is_playing:
        raise IllegalMoveError(Reason.KING_DOES_NOT_PLAY)
    if view.laid:
        raise RefusalError(_("You have played already. **Undo** takes that back."))
    prompt, cards = view.public.prompt, [card.text for card in view.picks]
    if blank in _written(view):
        return field_for(prompt, cards[:blank], cards[blank])
    if view.write_ins_left == 0:
        raise IllegalMoveError(Reason.NO_WRITE_INS_LEFT)
    return field_for(prompt, cards, _written_last(view) or next(iter(_unused(view)), ""))


def field_for(prompt: Prompt | None, cards: Sequence[str], current: str) -> Field:
    """Return the text box for the blank after `cards`, or for the last blank if all are filled.

    The box is prefilled with `current`. `prompt` is None in a haiku round.
    """
    below = _around_blank(prompt, cards[: prompt.pick - 1]) if prompt else ""
    return FIELD._replace(label=_(FIELD.label), current=current, description=below)


def _around_blank(prompt: Prompt, answers: Sequence[str]) -> str:
    """Return the sentence so far, to show in the form, because on a phone the form hides the view.

    A long sentence is cut at the start, so that its next blank is visible.
    """
    text = plain("".join(piece.text for piece in fill(prompt, answers)))
    blank = text.find(BLANK) if BLANK in text else len(text)
    start = min(blank - DESCRIPTION_LIMIT * 2 // 3, len(text) - DESCRIPTION_LIMIT + 1)
    return f"…{text[start:]}" if start > 1 else text


async def clean(
    author: discord.Member, table: TableView[Options], view: SeatView, typed: str
) -> str:
    names = (player.name for player in table.players)
    return await as_card(author, typed, [*_written(view).values(), *view.handed_back], names)


async def as_card(
    author: discord.Member, typed: str, before: Iterable[str], names: Iterable[str]
) -> str:
    """Reformat typed text to look like a dealt card.

    Raise `RefusalError` if it is not a valid card.

    The `names` keep their capitals. If the text differs only in case from a card that the author
    wrote `before`, the change is taken as deliberate and the text keeps its case.
    """
    try:
        if typed.strip().casefold() not in map(str.casefold, before):
            typed = cards.answer(typed, Usage(names_in(names)))
        codes = await mentions.look_up(author, [typed])
        return cards.exact_answer(codes.resolved(typed))
    except DeckError as error:
        raise RefusalError(str(error)) from None
