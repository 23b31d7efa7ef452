"""From bytes to text."""

import codecs
import re

from bot.decks.files.entry import no_deck
from bot.decks.model import DeckError
from bot.i18n import _

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16's, with which it begins
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_FENCE = re.compile(r"^```\w* *(?=\r?$)", re.MULTILINE)
_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html)", re.IGNORECASE)
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_SIGN_IN_WORD = re.compile(r"[a-z][ŠŒšŸ†‡ˆ‰„][a-z]")  # noqa: RUF001


def decode(content: bytes) -> str:
    try:
        text = _decode(content)
    except UnicodeDecodeError:
        raise (no_deck() if b"\0" in content else _unclear()) from None
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if len(_BINARY.findall(text)) > max(1, len(text) // 1000) or _DOCUMENT.match(text):
        raise no_deck()
    return _FENCE.sub("", text)  # its line stays, so that the others keep their numbers


def _decode(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding)
    start = content[:200]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) * 0.8:
            return content.decode(encoding)
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        text = content.decode("cp1252")
    # Part UTF-8, or in an old Mac or DOS encoding: Windows-1252 would garble it without a word.
    garbled = len(_SIGN_IN_WORD.findall(text)) > len(re.findall("[à-ÿ]", text))
    if (garbled or _UTF8_LETTER.search(content)) and not _BINARY.search(text):
        raise _unclear()
    return text


def _unclear() -> DeckError:
    return DeckError(_("The file's encoding is mixed or unknown. Save it as UTF-8."))
