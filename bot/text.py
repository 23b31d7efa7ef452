"""Escaping, cleaning and measuring users' text for Discord, and markdown for timestamps."""

import functools
import re
import unicodedata

_SPELT_WITH_JOINERS = "\u0620-\u0dff\u1000-\u109f\u1780-\u17ff\u1820-\u18af"
"""The scripts whose spelling needs U+200C and U+200D: Arabic, Indic, Burmese, Khmer, Mongolian."""
# Control, zero-width and direction characters, except the joiners in those scripts and in emoji.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f"
    r"\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff]"
    rf"|(?<![{_SPELT_WITH_JOINERS}])(?:\u200c|\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff]))"
)
_SPACING = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0]+")
"""Matches white space, and characters that look blank: Hangul fillers and the Braille blank."""
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_ACTIVE = re.compile(
    r"""
      [\\*_~`|\[\]<>\#@]    # markdown, mentions, timestamps and masked links
    | :(?!\s)               # the scheme of a URL, and :emoji:
    | \.(?=\w)              # a host name, such as that of an invite
    | &(?=\S)               # an entity
    | ^[-+=]                # a list, small print or an underlined heading
    """,
    re.VERBOSE,
)
_NOT_COMPARED = re.compile("[\"'“”\u2018\u2019\u200c]")
_NUMBERED = re.compile(r"^(\s?\d+)(?=[.)](\s|$))")


def visible(text: str) -> str:
    """Return the text on one line, without invisible characters that can hide or reorder text."""
    return _SPACING.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text)))


def is_blank(text: str) -> bool:
    """True if the text looks empty: it has only spaces, format characters and combining marks."""
    return all(unicodedata.category(each) in {"Zs", "Cf", "Mn", "Me"} for each in visible(text))


@functools.lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Escape text so that Discord shows it literally, with no ping, link or formatting."""
    text = visible(text)
    body = text.lstrip()
    indent = text[: len(text) - len(body)]
    return indent + _NUMBERED.sub(r"\1\\", _ACTIVE.sub(r"\\\g<0>", body))


def isolated(name: str) -> str:
    """Wrap a right-to-left name in Unicode isolates, so it cannot reorder the text around it."""
    is_right_to_left = any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in name)
    return f"\u2068{name}\u2069" if is_right_to_left else name


@functools.lru_cache(maxsize=4096)
def escape_name(name: str) -> str:
    """Escape a name for Discord markdown, and stop right-to-left text from reordering the line."""
    return isolated(escape(name))


def folded(text: str) -> str:
    """Normalise text for comparison: ignore case, extra spaces, quotes and final full stops."""
    return " ".join(_NOT_COMPARED.sub("", text.casefold()).split()).rstrip(". ")


def unescape(markdown: str) -> str:
    return re.sub(r"\\(.)", r"\1", markdown)


def length(text: str) -> int:
    """Return the length in UTF-16 units, the strictest count, in which an emoji counts as two."""
    return len(text.encode("utf-16")) // 2 - 1  # The quickest codec. It adds a byte order mark.


def shorten(text: str, most: int) -> str:
    """Return the text, truncated with an ellipsis if its `length` is over `most`."""
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def countdown(moment: float) -> str:
    """Return markdown that Discord shows as a live relative time, such as "in 20 seconds"."""
    return f"<t:{int(moment)}:R>"


def date_and_time(moment: float) -> str:
    """Markdown that Discord shows as "2 January 2026 01:00", in each reader's time zone."""
    return f"<t:{int(moment)}:f>"


def time_of_day(moment: float) -> str:
    """Markdown that Discord shows as "01:00", in each reader's time zone."""
    return f"<t:{int(moment)}:t>"
