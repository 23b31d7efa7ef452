"""Cleaning and validating one card's text. An unplayable card raises DeckError with the reason."""

import html
import re
from dataclasses import replace

from bot.decks.files.capitals import Usage
from bot.decks.model import BLANK, MOST_PICKS, DeckError, Prompt, Symbol
from bot.i18n import _
from bot.text import escape, folded, is_blank, length, visible

# Maximum lengths after escaping for Discord. They let a prompt and a hand fit in one message.
LONGEST_PROMPT = 1_000
LONGEST_ANSWER = 280

# A letter of a script that puts spaces between words. A single underscore between two such letters
# is not a blank, as in "user_name".
_LETTER = r"[^\W_\u0e00-\u0eff\u2e80-\ud7af]"
BLANKS = re.compile(rf"_{{2,}}|(?<!{_LETTER})_|_(?!{_LETTER})")
"""Matches a prompt's blank (the gap for an answer) written as underscores."""
MARKERS = re.compile(
    rf"""(?<!\w) (?: _+[A-Z]{{2,}}(?:[ _][A-Z]+)?_+ | __[A-Za-z]+__ ) (?!\w)
    | [\[{{<]{{1,2}} (?i:blank|_+) [\]}}>]{{1,2}} | \((?i:blank)\) | \{{\d?\}} | (?<!\d)%s\b
    | (?:\\_)+ | \uff3f+ | {BLANKS.pattern}""",
    re.VERBOSE,
)
"""Matches a prompt's blank in any common notation, such as ___, [blank], {} or %s."""
_DOTS = re.compile(r"(?<!\S)(?:\.{4,}|…[….]+)")  # counts as a blank if the prompt has no other
ELLIPSIS = re.compile(r"(?<!\S)(?:…|\.{3})(?![\w…]|\.\.)")
"""Matches an ellipsis that stands alone like a word, and so may be meant as a blank."""
_PICK_NOTE = re.compile(
    r"(?:draw \d\W{0,3})?(?:pick|välj):? ?(\d)(?:\W{1,3}draw \d)?", re.IGNORECASE
)
_ENDING = re.compile(
    rf"(?:[(\[]{_PICK_NOTE.pattern}[)\]]|\[({'|'.join(Symbol)})\])$", re.IGNORECASE | re.ASCII
)
_LONGEST_ENDING = 40
_WHOLE_NUMBER = re.compile(r"(-?\d{1,9})(?:[.,]0+)?")
_BREAK = re.compile(r"\\r\\n|\\n| \\ |</?(?:br|p|div|li)\s*/?>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|small|big|span|font|sub|sup|strike|del|code)"
    r"(?: \w{1,20}=[^<>]{0,300})?>",
    re.IGNORECASE,
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ENTITY = re.compile(r"&#?\w{1,30};")
_BLANK_AFTER_QUESTION = re.compile(rf"""([?\uff1f]["'”)]?) ?{BLANK}\.?$""")
_FULL_STOP = re.compile(r"(?<!\.)(?<!\.[^\W\d])(?<!\b[JS]r)(?<!\betc)[.。]$")


def prompt(text: str, pick: int | None = None) -> Prompt:
    """Clean a prompt's text, and convert its blanks to `BLANK`.

    Trailing notes are removed and applied: "(Pick 2)" sets how many answers the prompt takes, and
    "[swap]" sets its `Symbol` (a special rule for the round).
    """
    text = MARKERS.sub(BLANK, plain(text))
    text, pick, symbol = _without_ending(
        text if BLANK in text else _DOTS.sub(BLANK, text), pick, None
    )
    if text.count(BLANK) == 1 and (blank := _BLANK_AFTER_QUESTION.search(text)):
        text = text[: blank.end(1)]
    return replace(exact_prompt(text, pick), symbol=symbol)


def _without_ending(
    text: str, pick: int | None, symbol: Symbol | None
) -> tuple[str, int | None, Symbol | None]:
    """Strip trailing notes such as "(Pick 2)" and "[swap]" from a prompt.

    Returns (text, number of answers, special-rule symbol). A note overrides the `pick` or `symbol`
    that was passed in.
    """
    for _note in ("pick", "symbol"):  # in either order
        if ending := _ENDING.search(text):
            text = text[: ending.start()].rstrip()
            pick = int(ending[1]) if ending[1] else pick
            symbol = Symbol(ending[2].lower()) if ending[2] else symbol
    return text, pick, symbol


def has_blank(text: str) -> bool:
    return bool(MARKERS.search(text) or _DOTS.search(text))


def has_ending(text: str) -> bool:
    """True if the text ends with a note that only prompts have, such as "(Pick 2)" or "[swap]"."""
    return bool(_ENDING.search(text.rstrip()[-_LONGEST_ENDING:]))


def pick_in(cell: str) -> int | None:
    """Return how many answers a cell such as "2" or "DRAW 2, PICK 3" asks for, or None."""
    found = _WHOLE_NUMBER.fullmatch(cell.strip()) or _PICK_NOTE.search(cell)
    return int(found[1]) if found else None


def answer(text: str, usage: Usage) -> str:
    """Clean and validate an answer card, and remove its final full stop, so that it fits a blank.

    Its first letter is lower-cased unless `usage` suggests that the first word is a name.
    """
    return exact_answer(_FULL_STOP.sub("", usage.mid_sentence(plain(text))))


def exact_prompt(text: str, pick: int | None) -> Prompt:
    """Validate a prompt without changing its wording.

    It takes one answer for each blank. If it has no blanks, it takes `pick` answers, or else one.
    """
    text = _fitting(BLANKS.sub(BLANK, visible(text)), LONGEST_PROMPT)
    pick = text.count(BLANK) or pick or 1
    if not 1 <= pick <= MOST_PICKS:
        raise DeckError(
            _("A prompt must be answered with 1 to {most} cards.").format(most=MOST_PICKS)
        )
    return Prompt(text, pick)


def exact_answer(text: str) -> str:
    """Validate an answer and return it, without changing its capitals or punctuation."""
    return _fitting(visible(text), LONGEST_ANSWER)


def reworded(card: Prompt | str, text: str, *, is_prompt: bool) -> Prompt | str:
    """Return the card with its text replaced by `text`, as a prompt if `is_prompt`, else an answer.

    A prompt keeps its special-rule symbol, and its number of answers unless that came from counting
    blanks. A trailing note in `text`, such as "(Pick 2)" or "[swap]", overrides the old value.
    """
    if not is_prompt:
        return exact_answer(text)
    old = card if isinstance(card, Prompt) else Prompt(card)
    text, pick, symbol = _without_ending(
        text.rstrip(), 1 if BLANK in old.text else old.pick, old.symbol
    )
    return replace(exact_prompt(text, pick), symbol=symbol)


def key(text: str) -> str:
    """Return a key for finding duplicate cards.

    It ignores case, spacing, quotation marks and a final full stop.
    """
    return folded(BLANKS.sub(BLANK, visible(text)))


def plain(text: str) -> str:
    """Return the text as one line, without HTML, terminal colours or invisible characters."""
    text = _TAG.sub("", _BREAK.sub(" ", _TERMINAL_COLOUR.sub("", text)))
    return " ".join(visible(_ENTITY.sub(lambda found: html.unescape(found[0]), text)).split())


def _fitting(text: str, most: int) -> str:
    """Return the stripped text. Raise DeckError if it is empty, or over `most` once escaped."""
    text = text.strip()
    if is_blank(text):
        raise DeckError(_("The card is empty."))
    if len(text) > most:
        raise DeckError(_("The card is longer than {most} characters.").format(most=most))
    if (count := length(escape(text))) > most:
        message = _(
            "The card counts as {count} characters, and the limit is {most}. "
            "Emoji and signs such as * and # count as two or more."
        )
        raise DeckError(message.format(count=count, most=most))
    return text
