"""Cleaning one card. A card that cannot be played raises DeckError with the reason."""

import html
import re
from dataclasses import replace

from bot.decks.files.capitals import Usage
from bot.decks.model import BLANK, MOST_PICKS, DeckError, Prompt, text_of
from bot.i18n import _
from bot.text import escape, folded, length, visible

# Lengths after escaping for Discord. With these, a prompt and a hand fit one message.
LONGEST_PROMPT = 1_000
LONGEST_ANSWER = 280

# A blank as people type it. One underscore between two letters is none, as in "user_name".
BLANKS = re.compile(r"_{2,}|(?<![^\W_])_|_(?![^\W_])")
_BREAK = re.compile(r"\\r\\n|\\n|</?(?:br|p|div|li)\s*/?>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|small|big|span|font|sub|sup|strike|del|code)"
    r"(?: \w{1,20}=[^<>]{0,300})?>",
    re.IGNORECASE,
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ENTITY = re.compile(r"&#?\w{1,30};")
_BLANK_AFTER_QUESTION = re.compile(rf"""(\?["'”)]?) ?{BLANK}\.?$""")
_FULL_STOP = re.compile(r"(?<!\.)(?<!\.[^\W\d])(?<!\b[JS]r)(?<!\betc)\.$")


def prompt(text: str, pick: int | None = None) -> Prompt:
    text = BLANKS.sub(BLANK, plain(text))
    if text.count(BLANK) == 1 and (blank := _BLANK_AFTER_QUESTION.search(text)):
        return exact_prompt(text[: blank.end(1)], 1)
    return exact_prompt(text, pick)


def answer(text: str, usage: Usage | None = None) -> str:
    """The answer as it reads mid-sentence. `usage` is that of the deck around it, if any."""
    text = plain(text)
    usage = usage or Usage([], [text])
    is_sentence = text.endswith(".") or usage.capitalises
    return exact_answer(usage.mid_sentence(_FULL_STOP.sub("", text), is_sentence=is_sentence))


def exact_prompt(text: str, pick: int | None) -> Prompt:
    """Check a prompt whose wording is to be left alone."""
    text = _fitting(BLANKS.sub(BLANK, visible(text)), LONGEST_PROMPT)
    pick = text.count(BLANK) or pick or 1
    if not 1 <= pick <= MOST_PICKS:
        raise DeckError(_("A prompt must take 1 to {most} cards.").format(most=MOST_PICKS))
    return Prompt(text, pick)


def exact_answer(text: str) -> str:
    """Check an answer whose wording is to be left alone."""
    return _fitting(visible(text), LONGEST_ANSWER)


def reworded(card: Prompt | str, text: str) -> Prompt | str:
    """The card with other words, which are left alone. A blank makes an answer a prompt."""
    same_blanks = bool(BLANKS.search(text)) == bool(BLANKS.search(text_of(card)))
    if isinstance(card, Prompt):
        return replace(exact_prompt(text, card.pick if same_blanks else None), symbol=card.symbol)
    return (
        exact_prompt(text, None) if BLANKS.search(text) and not same_blanks else exact_answer(text)
    )


def key(text: str) -> str:
    """A text by which to compare cards, ignoring case, spacing, quotation marks and a last stop."""
    return folded(BLANKS.sub(BLANK, visible(text)))


def plain(text: str) -> str:
    """The text on one line, with no HTML."""
    text = _TAG.sub("", _BREAK.sub(" ", _TERMINAL_COLOUR.sub("", text)))
    return " ".join(visible(_ENTITY.sub(lambda found: html.unescape(found[0]), text)).split())


def _fitting(text: str, most: int) -> str:
    text = text.strip()
    if not text:
        raise DeckError(_("The card is empty."))
    if len(text) > most or length(escape(text)) > most:
        raise DeckError(_("The card is longer than {most} characters.").format(most=most))
    return text
