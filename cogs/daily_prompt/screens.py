"""The daily prompt's private screens: past results, a ballot, the hand, and the confirmation."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.daily_prompt.model import Entry, Player, Round
from bot.daily_prompt.voting import Ballot
from bot.days import Calendar, date_of
from bot.decks.markdown import letter, sentence
from bot.decks.removed import key_of
from bot.i18n import _
from bot.text import date_and_time, length, time_of_day
from bot.ui.layout import Block, Button, Gap, Row, Text, rows
from cogs.daily.layouts import streak_text
from cogs.daily_prompt.buttons import button_id
from cogs.rackare import hand as table_hand
from cogs.rackare import writing

LONG_PROMPT = 200
"""A prompt longer than this is shown once on a ballot, even if it has several blanks."""


def taken_out() -> str:
    return _("Your answer was removed, by a moderator or by the server's settings.")


def outcome(round_: Round, player: Player, entry: Entry | None) -> list[Block]:
    """Tell a player how their answer did in a finished round. `entry` is None if it was removed."""
    date = date_of(round_.day)
    if entry is None:
        return [Text(f"-# {date} · {taken_out()}")]
    if entry.won and entry.place == 1:
        text = _("🏅 **Yours won** on {date}! It was picked {won} of {shown} times.")
    elif entry.won:
        text = _("Yours was number {place} of {count} on {date}, picked {won} of {shown} times.")
    elif entry.shown:
        text = _("Yours got no votes on {date}.")
    else:
        text = _("No voter got to see yours from {date}.")
    text = text.format(date=date, count=round_.entry_count, **entry._asdict())
    return [Text(text), Text(f"-# {sentence(round_.prompt, player.answer.cards)}")]


def in_the_vote(player: Player, midnight: float) -> Text:
    """Return a line that says the player's last answer is being voted on, or was removed.

    `midnight` is the Unix time at which the result comes.
    """
    if not player.played:
        return Text(f"-# {taken_out()}")
    text = _("-# Your last answer is in today's vote. The result comes at {time}.")
    return Text(text.format(time=time_of_day(midnight)))


def ballot(ballot: Ballot) -> list[Block]:
    """Show a ballot with its buttons. The prompt appears once above the answers, for quick reading.

    If the prompt is short and has several blanks, each answer is shown as a whole sentence instead.
    """
    round_, prompt = ballot.round, ballot.round.prompt
    is_whole = prompt.pick > 1 and length(prompt.text) <= LONG_PROMPT
    title = _("**First, which earlier answer is funniest?** · vote {number}").format(
        number=ballot.number
    )
    blocks: list[Block] = [Text(title), Text("" if is_whole else f"> {sentence(prompt)}")]
    votes, hides = [], []
    for place, key in enumerate(ballot.keys):
        name, is_on = letter(place), key in ballot.entries
        if is_on:
            text = sentence(prompt if is_whole else None, ballot.entries[key].answer.cards)
        else:
            text = _("*Hidden*") if key in ballot.hidden else _("*Removed*")
        blocks.append(Text(f"`{name}` {text}"))
        votes.append(Button(name, button_id("vote", round_.id, key), ButtonStyle.success, is_on))
        hides.append(Button(f"🚫{name}", button_id("hide", round_.id, key), enabled=is_on))
    hint = _(
        "-# Tap a letter to vote. 🚫 reports a rude answer, and hides it from you. **Skip** goes "
        "straight to today's prompt."
    )
    skip = Button(_("Skip"), button_id("hand"))
    return [*blocks, Text(hint), Row(tuple(votes)), *rows(*hides, skip, width=3)]


def hand(
    round_: Round, player: Player, cards: Sequence[str], *, typing: bool, bar: str | None
) -> list[Block]:
    """Return the private screen with today's prompt, the player's cards and buttons to answer.

    `typing` adds a **Write** button for a card of their own. `bar` is the text that says why this
    player may not use it, or None if they may.
    """
    picks = player.answer.cards
    missing, key = round_.pick - len(picks), player.answer.key
    lines, numbers = [], []
    for number, card in enumerate(cards, start=1):
        is_picked, pick_id = card in picks, button_id("pick", round_.id, key_of(card))
        style = table_hand.number_style(chosen=is_picked)
        lines.append(table_hand.card_line(number, card, ticked=is_picked, drafted=True))
        numbers.append(Button(str(number), pick_id, style, enabled=not is_picked))
    play = Button(_("Play"), button_id("play", round_.id, key), ButtonStyle.success, not missing)
    undo = Button(_("Undo"), button_id("undo", round_.id), enabled=bool(picks))
    write = [Button(_("Write"), button_id("write", round_.id), enabled=not bar)] if typing else []
    edits = (
        Button(writing.edit_label(card), button_id("write", round_.id, blank))
        for blank, card in enumerate(picks[: round_.pick - 1])
        if typing and not bar and card in player.answer.written
    )
    or_write = _("Or **Write** your own.")
    return [
        Text(f"⚠️ {taken_out()}" if player.taken_out else ""),
        Text(_("**Today's prompt**")),
        Text(f"> {sentence(round_.prompt, picks)}"),
        Gap(),
        *lines,
        Text(f"-# {table_hand.what_to_click(missing)}"),
        Text(f"-# {bar or or_write}" if typing else ""),
        *rows(*numbers),
        *rows(play, undo, *write),
        *rows(*edits, width=1),
    ]


def timetable(day: int, calendar: Calendar) -> str:
    """Return a line that says when voting on a day's answers opens, and when the result comes."""
    text = _("Voting opens {votes}. The result comes {result}.")
    votes, result = (date_and_time(calendar.start_of(day + later)) for later in (1, 2))
    return text.format(votes=votes, result=result)


def receipt(round_: Round, player: Player, calendar: Calendar, streak: int) -> list[Block]:
    """Confirm that the player's answer is submitted, with their streak and an **Undo** button."""
    return [
        Text(_("✅ **Your answer is in.** Nobody is told that it is yours, unless it wins.")),
        Text(f"> {sentence(round_.prompt, player.answer.cards)}"),
        Text(timetable(round_.day, calendar)),
        Text(streak_text(streak) if streak > 1 else ""),
        Text(_("-# Until voting opens, **Undo** lets you change it.")),
        Row((Button(_("Undo"), button_id("undo", round_.id)),)),
    ]
