"""The parts of the daily public post that show the latest result and today's prompt."""

from discord import ButtonStyle

from bot.daily_prompt.model import Entry, Round, Rounds
from bot.daily_prompt.turning import COMPUTER_NAME
from bot.days import Calendar
from bot.decks.markdown import sentence
from bot.i18n import _, ngettext
from bot.text import isolated
from bot.ui.layout import Block, Button, Gap, Row, Text
from cogs.daily_prompt.buttons import button_id
from cogs.daily_prompt.result import Result
from cogs.daily_prompt.screens import timetable
from cogs.game_ui.table_view import label
from cogs.rackare import pictures
from cogs.rankings import some_names


def result(found: Result, *, with_picture: bool) -> list[Block]:
    if not found.round.entry_count:
        return [Text(_("-# No answer got a vote yesterday, so there is no winner.")), Gap()]
    if found.winner:
        blocks = _winner(found, found.winner, with_picture=with_picture)
    else:
        blocks = [Text(_("-# I can no longer show the winning answer."))]
        blocks.append(Text(f"> {sentence(found.round.prompt)}" if found.runners_up else ""))
    if found.runners_up:
        count = len(found.runners_up)
        blocks.append(Text(ngettext("-# Runner-up:", "-# Next best:", count)))
        blocks += (Text(f"-# • {sentence(None, each.answer.cards)}") for each in found.runners_up)
    return [*blocks, Gap()]


def _winner(found: Result, winner: Entry, *, with_picture: bool) -> list[Block]:
    prompt, cards = found.round.prompt, winner.answer.cards
    won = ngettext("{names} won the day", "{names} won the day together", len(found.names) or 1)
    names = some_names(found.names) or label(COMPUTER_NAME, computer=True)
    verdict = won.format(names=f"**{names}**")
    if found.by_lot:
        verdict = _("{verdict} (a tie, decided at random)").format(verdict=verdict)
    caption = won.format(names=some_names(found.names, isolated) or COMPUTER_NAME)
    picture = pictures.sentence(prompt, cards, caption)
    blocks: list[Block] = [picture] if with_picture and picture.drawing.legible() else []
    return [*blocks, Text(f"🏅 {verdict}"), Text(sentence(prompt, cards))]


def answer_id(today: Round) -> str:
    """Return the **Answer** button's id.

    It has the round's id, so the bot can find the post by it.
    """
    return button_id("open", today.id)


def prompt(rounds: Rounds, today: Round, calendar: Calendar) -> list[Block]:
    if rounds.voting:
        hint = _("-# Vote on yesterday's answers, and then give your own. It takes a minute.")
    else:
        hint = _("-# Anyone can answer, in private. {timetable}")
        hint = hint.format(timetable=timetable(today.day, calendar))
    if not (rounds.voting or rounds.counted_today):
        stop = _("-# I post daily while people play. Moderators can stop that in `/rackare daily`.")
        hint += f"\n{stop}"
    return [
        Text(_("**Today's prompt**")),
        Text(f"> {sentence(today.prompt)}"),
        Text(hint),
        Row((Button(_("Answer"), answer_id(today), ButtonStyle.primary),)),
    ]
