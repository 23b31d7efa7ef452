"""The layouts of `/scores history` and `/scores best`: recent games and winning sentences."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import discord

from bot.decks.markdown import poem, sentence
from bot.decks.model import Prompt
from bot.i18n import _
from bot.scores import highlights
from bot.scores.career import rated_places
from bot.scores.highlights import Highlight
from bot.store import results
from bot.store.results import NEWEST, Result
from bot.tables.table import Pace
from bot.text import countdown, length
from bot.ui.layout import TEXT_LIMIT, Block, Button, Gap, Layout, Text, rows
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.table_view import label
from cogs.scores.viewer import Viewer, button_id, no_games, share_button
from cogs.server_rules.channels import seen_by
from cogs.table import standings

CODE_LENGTH = 6
ENTRIES = 5
LAUGHS = "laughs"
CHANNELS_LOOKED_AT, CHANNELS_NAMED = 10, 3
LAST_LINE_ROOM = 200
"""The characters reserved for a list's last line, which names its sharer or other channels."""


def _listing(
    view: str, title: str, entries: Mapping[int, str], start: int, *more: Button
) -> Layout:
    """Return one page of the `/scores` list named `view`, with paging buttons and those in `more`.

    `start` is this page's paging cursor. `entries` maps the cursor that follows each entry to its
    text. As many as fit are shown, up to `ENTRIES`, and any left over produce a next-page button.
    """
    blocks: list[Block] = [Text(title)]
    room, last = TEXT_LIMIT - LAST_LINE_ROOM - length(title), start
    for number, text in list(entries.items())[:ENTRIES]:
        if (room := room - length(text) - 1) < 0:
            break
        blocks += [Text(text), Gap()]
        last = number
    first, first_label, next_label = (
        (0, _("Top"), _("Show more")) if view == LAUGHS else (NEWEST, _("Newest"), _("Older"))
    )
    buttons = [Button(first_label, button_id(view, first))] if start != first else []
    if last != list(entries)[-1]:
        buttons.append(Button(next_label, button_id(view, last)))
    return Layout((*blocks[:-1], *rows(*buttons, *more, share_button(view, start))))


def game_entry(ui: AnyGameUI, result: Result) -> str:
    when = int(result.moment)
    notes = ui.describe(result.params)
    if result.pace == Pace.RELAXED:
        notes.append(_("two days a move"))
    if result.finished_early:
        notes.append(_("finished early"))
    if standings.is_forfeit(ui, result):
        notes.append(_("one player was left"))
    if not rated_places(result):
        notes.append(_("unrated"))
    return "\n".join(
        (
            f"**{ui.title}** · {countdown(when)} · `#{result.game_id[:CODE_LENGTH]}`",
            standings.in_one_line(result),
            "-# " + " · ".join(notes),
        )
    )


async def history(viewer: Viewer, before: int = NEWEST) -> Layout:
    if found := await results.before(viewer.database, viewer.guild_id, before, ENTRIES + 1):
        entries = {number: game_entry(viewer.uis[x.game], x) for number, x in found.items()}
        return _listing("history", _("### Recent games"), entries, before)
    return Layout((Text(no_games()),)) if before == NEWEST else await history(viewer)


def sentence_entry(won: Highlight) -> str:
    text = poem(won.answers) if won.prompt is None else sentence(Prompt(won.prompt), won.answers)
    laughs = f" · 😂 {won.laughs}" if won.laughs else ""
    number = _("id `#{number}`").format(number=won.number)
    return f"{text}\n-# {label(won.name, computer=won.user_id is None)} · {number}{laughs}"


def _random_button() -> Button:
    return Button(_("At random"), button_id("random"))


class Sentences(NamedTuple):
    """A page of winning sentences: its layout, and the sentences that were fetched for it.

    `shown` can include sentences at its end that did not fit in the layout.
    """

    layout: Layout
    shown: Sequence[Highlight]


async def best(viewer: Viewer, before: int = NEWEST) -> Sentences | None:
    if found := await highlights.before(viewer.database, viewer.readers, before, ENTRIES + 1):
        entries = {won.number: sentence_entry(won) for won in found}
        buttons = Button(_("Most laughs"), button_id(LAUGHS, 0)), _random_button()
        layout = _listing("best", _("### Winning sentences"), entries, before, *buttons)
        return Sentences(layout, found[:ENTRIES])
    return None if before == NEWEST else await best(viewer)


async def funniest(viewer: Viewer, skip: int = 0) -> Sentences | None:
    if found := await highlights.by_laughs(viewer.database, viewer.readers, skip, ENTRIES + 1):
        entries = {place: sentence_entry(won) for place, won in enumerate(found, skip + 1)}
        buttons = Button(_("Newest"), button_id("best", NEWEST)), _random_button()
        layout = _listing(LAUGHS, _("### The most laughs"), entries, skip, *buttons)
        return Sentences(layout, found[:ENTRIES])
    return await funniest(viewer) if skip else None


def _single(won: Highlight) -> Sentences:
    again = Button(_("Another"), button_id("random"))
    newest = Button(_("Newest"), button_id("best", NEWEST))
    share = share_button("sentence", won.number, won.checksum)
    return Sentences(Layout((Text(sentence_entry(won)), *rows(again, newest, share))), [won])


async def at_random(viewer: Viewer) -> Sentences | None:
    won = await highlights.at_random(viewer.database, viewer.readers)
    return _single(won) if won else None


async def one(viewer: Viewer, number: int, checksum: str) -> Sentences | None:
    won = await highlights.find_again(viewer.database, viewer.readers, number, checksum)
    return _single(won) if won else None


async def elsewhere(viewer: Viewer, member: discord.Member) -> Text:
    """Return a footnote that names other channels where sentences with player-typed cards have won.

    Such sentences are listed only in the channel where they were played. Only channels that the
    member can see are named, and the text is empty if there are none.
    """
    others = await highlights.other_channels(viewer.database, viewer.readers, CHANNELS_LOOKED_AT)
    seen = list(await seen_by(member, others))[:CHANNELS_NAMED]
    text = _("-# Those with a written card are listed only where they were played: {channels}")
    return Text(text.format(channels=" ".join(f"<#{each}>" for each in seen)) if seen else "")
