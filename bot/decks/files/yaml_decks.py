"""Parsing YAML deck files.

The tree is built from the parser's events instead of by a loader. So a tag cannot create an
arbitrary object, `no` and `12:30` stay strings, and each card keeps its line number.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

import yaml

from bot.decks.files.trees import MOST_DEPTH, Located, too_deep
from bot.decks.model import DeckError
from bot.i18n import _

_SAMPLE = 200
_SIGNS = re.compile(
    "|".join(
        (
            # a key above a list or another key
            r"""^["']?\w[\w "'-]*+:( ++[&!#].*)?\n( *+-\s| ++["']?\w+["']?:\s)""",
            # a key with a list in brackets
            r"""^\w++: ([&!]\S+ )?\[($|["'\[]|[^\],]*+,|.*\]\n\w++: \[)""",
            r"^- (text:\s|[a-z]++: .*\n ++\w+:\s)",  # a list of mappings
            r"\A---\n(- |\d+: )",
        )
    ),
    re.MULTILINE,
)
# A file of headings and bullets is read as plain text, unless a line matches this pattern.
_ONLY_YAML = re.compile(r"\A---$|^ ++[^-]|^ *+- [>|]|^[\w-]++: \S", re.MULTILINE)
# A file that matches this pattern is YAML only if it also parses.
_LIKELY_YAML = re.compile(r""":\n ++- |^- (["'].*["']$|text: |\{\w+: )""", re.MULTILINE)
# Control characters, which YAML forbids, and the "#" in "we're #1", which would start a comment.
_MISREAD = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|(?<=[\w,.!?-] )(?=#\w)")


def parse(lines: Sequence[str]) -> list[object] | None:
    """The documents in a file, or None if it is not YAML."""
    filled = [line.rstrip() for line in lines if line.strip() and line.lstrip()[0] not in "#%"]
    if not _SIGNS.search("\n".join(filled[:_SAMPLE])):
        return None
    body = "\n".join(filled)
    is_sure = _ONLY_YAML.search(body)
    if not (is_sure or _LIKELY_YAML.search(body)):
        return None
    # YAML treats a zero-width space as text. It is removed later, when the card is cleaned.
    events = yaml.parse(_MISREAD.sub("\u200b", "\n".join(lines)), yaml.CBaseLoader)
    try:
        return _nodes(events, {}, 0)
    except yaml.YAMLError as error:
        if "nesting depth" in str(error):  # the parser looks ahead, and has a limit too
            raise too_deep() from None
        if not is_sure:
            return None
        mark = getattr(error, "problem_mark", None)
    text = _("The YAML is broken near line {number}. Put that card in quotation marks.")
    raise DeckError(text.format(number=min(mark.line + 1 if mark else 1, len(lines))))


def _nodes(
    events: Iterator[yaml.Event], anchors: dict[str | None, object], depth: int
) -> list[object]:
    """Build nodes from `events` until the current list or mapping ends.

    An alias reuses its anchor's node, without copying it.
    """
    if depth > MOST_DEPTH:
        raise too_deep()
    nodes = []
    for event in takewhile(lambda each: not isinstance(each, yaml.CollectionEndEvent), events):
        node: object
        if isinstance(event, yaml.ScalarEvent):
            node = Located(event.value, event.start_mark.line + 1 if event.start_mark else 0)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = _nodes(events, anchors, depth + 1)
        elif isinstance(event, yaml.MappingStartEvent):
            parts = _nodes(events, anchors, depth + 1)
            node = tuple(zip(parts[::2], parts[1::2], strict=True))
        elif isinstance(event, yaml.AliasEvent):  # with no anchor, it is a card such as *sigh*
            node = anchors.get(event.anchor, f"*{event.anchor}")
        else:
            continue
        anchors[event.anchor] = node
        nodes.append(node)
    return nodes
