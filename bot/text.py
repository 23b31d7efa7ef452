"""Users' text: escaping it so that it shows as typed. The markdown for times is here too."""

import functools
import re
import unicodedata

_SPELT_WITH_JOINERS = "\u0620-\u0dff\u1000-\u109f\u1780-\u17ff\u1820-\u18af"
"""The Arabic, Indic, Burmese, Khmer and Mongolian scripts, where U+200C and U+200D are spelling."""
# Control, zero-width and direction characters, but for the joiners in those scripts and in emoji.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f"
    r"\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff]"
    rf"|(?<![{_SPELT_WITH_JOINERS}])(?:\u200c|\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff]))"
)
_SPACING = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0]+")
"""White space, and the letters that are drawn as nothing: Hangul's fillers and Braille's blank."""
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
    """The text on one line, less the characters that hide or reorder what is around them."""
    return _SPACING.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text)))


def is_blank(text: str) -> bool:
    """Whether a text shows nothing: it is only spacing, formatting and marks with no letter."""
    return all(unicodedata.category(each) in {"Zs", "Cf", "Mn", "Me"} for each in visible(text))


@functools.lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Markdown that displays `text` and gives no ping, link or formatting."""
    text = visible(text)
    body = text.lstrip()
    indent = text[: len(text) - len(body)]
    return indent + _NUMBERED.sub(r"\1\\", _ACTIVE.sub(r"\\\g<0>", body))


def isolated(name: str) -> str:
    """A name that cannot reorder the line around it, though it is written from right to left."""
    is_mirrored = any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in name)
    return f"\u2068{name}\u2069" if is_mirrored else name


@functools.lru_cache(maxsize=4096)
def escape_name(name: str) -> str:
    """Markdown that displays a person's name, and leaves what is beside it in place."""
    return isolated(escape(name))


def folded(text: str) -> str:
    """The text less its case, spacing, quotation marks and last stop, for comparing."""
    return " ".join(_NOT_COMPARED.sub("", text.casefold()).split()).rstrip(". ")


def unescape(markdown: str) -> str:
    return re.sub(r"\\(.)", r"\1", markdown)


def length(text: str) -> int:
    """The length by the strictest count, in which an emoji is two characters."""
    return len(text.encode("utf-16")) // 2 - 1  # This codec is the quickest, but adds a mark.


def shorten(text: str, most: int) -> str:
    """The text, cut with an ellipsis if its `length` is over `most`."""
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def countdown(moment: float) -> str:
    """Markdown that Discord shows as "in 20 seconds", and counts down by itself."""
    return f"<t:{int(moment)}:R>"


def date_and_time(moment: float) -> str:
    """Markdown that Discord shows as "2 January 2026 01:00", in each reader's time zone."""
    return f"<t:{int(moment)}:f>"


def time_of_day(moment: float) -> str:
    """Markdown that Discord shows as "01:00", in each reader's time zone."""
    return f"<t:{int(moment)}:t>"
