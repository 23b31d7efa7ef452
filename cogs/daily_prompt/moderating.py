"""The daily prompt's buttons for moderators: browsing answers, striking one, and stopping posts.

Today's answers are not listed, since a moderator who watched the list grow could tell who sent
each.
"""

from collections.abc import Sequence

from bot.daily_prompt import erasing, queries, schedule
from bot.daily_prompt.model import Entry, Round
from bot.days import date_of
from bot.decks.markdown import plain, sentence
from bot.errors import RefusalError, UnknownButtonError
from bot.games.typed_text import Quote
from bot.i18n import _, ngettext
from bot.text import shorten, time_of_day
from bot.ui import inputs, replies
from bot.ui.layout import Block, Button, Layout, Menu, Text, rows, trimmed
from cogs.daily_prompt.buttons import button_id
from cogs.daily_prompt.visit import Visit
from cogs.moderation import striking
from cogs.people import require_card_moderator

PAGE_SIZE = 10


async def set_posts(visit: Visit, *, on: bool) -> None:
    """Turn the channel's daily public posts on or off. People can still play while they are off."""
    require_card_moderator(visit.interaction)
    services, channel_id = visit.services, visit.context.channel_id
    now = services.tables.now()
    async with services.database.transaction() as store:
        await schedule.schedule_by(store, visit.guild_id, channel_id, now)
        await schedule.set_stopped(store, channel_id, stopped=not on)
    services.timers.set(schedule.TIMER, now)
    if on:
        note = _("The daily posts are on again.")
    else:
        note = _("I will not post here any more. People can still play in private.")
    await visit.refresh(votes=True, note=note)


async def strike(visit: Visit, *args: str) -> None:
    require_card_moderator(interaction := visit.interaction)
    match args:
        case []:
            await replies.send_ephemeral(interaction, await _page(visit, 0, 0))
        case ["page", round_id, skip]:
            await replies.edit_private(interaction, await _page(visit, int(round_id), int(skip)))
        case ["pick", round_id]:
            round_, entry = await _find(visit, int(round_id), int(inputs.selected(interaction)))
            await replies.edit_private(interaction, _question(round_, entry))
        case ["confirm" | "bar" as choice, round_id, key]:
            await _strike(visit, *await _find(visit, int(round_id), int(key)), bar=choice == "bar")
        case ["cancel", round_id, _key]:
            await replies.edit_private(interaction, await _page(visit, int(round_id), 0))
        case _:
            raise UnknownButtonError


def _listed(visit: Visit) -> list[Round]:
    """Return the rounds whose answers a moderator may browse, of those that may be shown here.

    They are the round open for voting, and the latest round whose votes have been counted.
    """
    counted = next((each for each in visit.rounds.kept if each.counted_on), None)
    return [each for each in (visit.rounds.voting, counted) if each and visit.may_show(each)]


async def _page(visit: Visit, round_id: int, skip: int) -> Layout:
    """Show a page of a round's entries.

    If `round_id` cannot be browsed, show the first round that can.
    """
    midnight = time_of_day(visit.calendar.start_of(visit.rounds.today + 1))
    later = _("You can strike today's answers from {time}, when voting on them opens.")
    later = later.format(time=midnight)
    if not (listed := _listed(visit)):
        return Layout((Text(later),))
    round_ = next((each for each in listed if each.id == round_id), listed[0])
    found = await queries.entries(visit.services.database, round_.id, skip, PAGE_SIZE + 1)
    blocks = _entries(round_, found[:PAGE_SIZE], skip)

    def button(label: str, shown: Round, skip: int) -> Button:
        return Button(label, button_id("strike", "page", shown.id, skip))

    buttons = [button(_("Previous"), round_, skip - PAGE_SIZE)] if skip else []
    if len(found) > PAGE_SIZE:
        buttons.append(button(_("Next"), round_, skip + PAGE_SIZE))
    buttons += (button(_name(each), each, 0) for each in listed if each != round_)
    return trimmed((*blocks, Text(f"-# {later}"), *rows(*buttons)))


def _name(round_: Round) -> str:
    return _("The last result") if round_.counted_on else _("In today's vote")


def _entries(round_: Round, entries: Sequence[Entry], skip: int) -> list[Block]:
    blocks: list[Block] = [
        Text(f"### {_name(round_)} · {date_of(round_.day)}"),
        Text(f"> {sentence(round_.prompt)}"),
    ]
    choices = []
    for number, entry in enumerate(entries, start=skip + 1):
        hidden = ngettext("hidden by {count} voter", "hidden by {count} voters", entry.hidden)
        flag = f" · 🚫 {hidden.format(count=entry.hidden)}" if entry.hidden else ""
        blocks.append(Text(f"`{number}` {sentence(None, entry.answer.cards)}{flag}"))
        label = f"{number} · {plain(' / '.join(entry.answer.cards))}"
        choices.append((str(entry.key), shorten(label, striking.LABEL_LENGTH)))
    if not choices:
        return [*blocks, Text(_("There is nothing left to strike."))]
    menu_id, placeholder = button_id("strike", "pick", round_.id), _("Pick one to strike")
    return [*blocks, Menu(menu_id, tuple(choices), (), placeholder=placeholder)]


async def _find(visit: Visit, round_id: int, key: int) -> tuple[Round, Entry]:
    for round_ in filter(visit.may_show, visit.rounds.kept):
        if round_.id == round_id:
            found = await queries.entries_by_key(visit.services.database, round_id, [key])
            if key in found:
                return round_, found[key]
    raise RefusalError(_("That text has been removed already, or is too old to strike."))


def _quote(round_: Round, entry: Entry) -> Quote:
    return Quote(entry.answer.cards, round_.text, typed=entry.answer.written)


def _question(round_: Round, entry: Entry) -> Layout:
    def id_of(choice: str) -> str:
        return button_id("strike", choice, round_.id, entry.key)

    for_author = _("Whoever wrote it cannot write more in this daily game today.")
    return striking.question(_quote(round_, entry), for_author, id_of)


async def _strike(visit: Visit, round_: Round, entry: Entry, *, bar: bool) -> None:
    async with visit.services.database.transaction() as store:
        authors = await queries.authors(store, round_.id, entry.key)
        await erasing.note_strike(store, visit.rounds, authors)
    to_bar = [author.person for author in authors] if bar else None
    await striking.carry_out(visit.services, visit.interaction, _quote(round_, entry), to_bar)
