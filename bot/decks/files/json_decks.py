"""Parsing JSON, JSON Lines and JSON5."""

import json
import re
from contextlib import suppress

from bot.decks.files.trees import MOST_DEPTH, too_deep
from bot.decks.model import DeckError
from bot.i18n import _

_START = re.compile(
    r"""(?:\s|//[^\n\r]*|/\*.*?\*/)*+
    (?: \{\s*(?:["'/]|\}\s*\Z|\w+\s*:|\Z) | \[\s*(?:\[(?![A-Za-z_])|[{"'/]|\]\s*\Z|\d+\s*,|\Z) )""",
    re.VERBOSE | re.DOTALL,
)
_JSON = json.JSONDecoder(strict=False, object_pairs_hook=tuple, parse_int=str, parse_float=str)


def is_json(text: str) -> bool:
    """True if the text starts like JSON. The rest of it is not checked."""
    return bool(_START.match(text))


def parse(text: str) -> object:
    try:
        return _JSON.decode(text)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        line = error.lineno
    with suppress(json.JSONDecodeError, RecursionError):
        return [_JSON.decode(row) for row in text.split("\n") if row.strip()]

    import pyjson5  # noqa: PLC0415 - seldom needed

    try:
        return pyjson5.decode(text, maxdepth=MOST_DEPTH + 1)
    except pyjson5.Json5NestingTooDeep:
        raise too_deep() from None
    except (pyjson5.Json5Exception, ValueError, OverflowError) as error:
        if near := re.search(r"near (\d+)", str(error.args[:1])):
            end = int(near[1])
            if isinstance(error, pyjson5.Json5ExtraData):  # `end` is where the valid part ends.
                end = len(text) - len(text[end:].lstrip())
            line = max(line, text.count("\n", 0, end) + 1)
    message = _("The JSON is broken or cut off near line {number}. Correct it there.")
    raise DeckError(message.format(number=line))
