"""Warnings about single cards that are playable, but may have been misread from their file."""

import re
import unicodedata

from bot.decks.files.cards import ELLIPSIS, has_blank
from bot.decks.model import BLANK, Prompt, text_of
from bot.i18n import _

# A replacement character, UTF-8 read as Windows-1252, or Cyrillic inside a Latin word.
_GARBLED = re.compile(r"\ufffd|[ÃÂ][\xa1-\xbf]|â€|[a-z][\u0430-\u044f]|[\u0430-\u044f][a-z]")
_PLACEHOLDER = re.compile(r"\{\w*\}|\[\w*\]|<\w+>")


def about(card: Prompt | str, pick: int | None) -> str | None:
    """Return a warning if the card looks misread from its file, or else None.

    `pick` is how many answers the file says that this prompt takes, if it says.
    """
    text = text_of(card)
    if _GARBLED.search(text):
        return _("Some of its letters look wrong. Save the file as UTF-8.")
    if text.count(BLANK) < 2 and not any(map(_is_word_or_emoji, text)):
        return _("It is only punctuation.")
    if isinstance(card, str):
        return _about_answer(card)
    if _PLACEHOLDER.search(text):
        return _("It has brackets that are not a blank or a symbol. Write a blank as ___.")
    if BLANK not in text and not pick and card.pick == 1 and not re.search("[?\uff1f:]", text):
        return _("It was read as a prompt, but has no blank and no question.")
    if pick and pick != card.pick:
        reason = _("It takes a card for each blank, but the file says {pick}.")
        return reason.format(pick=pick)
    return None


def _about_answer(text: str) -> str | None:
    if has_blank(text):
        return _("It was read as an answer, but holds a blank.")
    if ELLIPSIS.search(text):
        return _("It was read as an answer. If its ellipsis is a blank, write that as ___.")
    return None


def _is_word_or_emoji(character: str) -> bool:
    return character.isalnum() or unicodedata.category(character) == "So"
