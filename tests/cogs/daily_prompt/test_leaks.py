"""Nothing that the daily prompt sends or logs depends on a losing author or another's hand.

Three days are played twice, with one secret changed: see `tests.support.twins`. Ada, who observes,
is a moderator, and so sees the most.
"""

import logging
from functools import partial

import pytest

from bot.daily_prompt import queries, rules, voting
from cogs.daily_prompt import posting, screens
from tests.support.daily import next_day
from tests.support.daily_prompt import answer, cards, posts, strike, to_prompt, type_card, vote
from tests.support.forms import MODERATOR
from tests.support.twins import LeakError, check_pair

pytestmark = pytest.mark.usefixtures("plain_deck")

TEXTS = ("a long and winding goat", "a badger", "some otters", "a rude newt")


async def three_days(world, monkeypatch, *, authors=(0, 1, 2, 3), order=1, writes=False, hands=1):
    """Ed wins. Bo to Flo have the other answers: `authors` says who has each of `TEXTS`.

    They are given in this `order`, forwards or backwards. Gus plays a dealt card, or `writes` its
    words. With `hands` of -1, everyone but Ada has other cards on the last day.
    """
    ada, ed, gus = (
        world.friend("Ada", permissions=MODERATOR),
        world.friend("Ed"),
        world.friend("Gus"),
    )
    others = [world.friend(name) for name in ("Bo", "Cy", "Di", "Flo")]
    others = [others[at] for at in authors]
    await answer(ada)
    screen = await to_prompt(gus)
    await gus.click(await _fill(gus, screen, writes=writes), "Play")
    await answer(ed, "a winning yak")
    for author, text in list(zip(others, TEXTS, strict=True))[::order]:
        await answer(author, text)
        await ada.click(await ada.slash("rackare daily"), "Strike")
    await next_day(world)

    await strike(ada, "rude newt", "Strike and bar")
    for voter in (ada, *others, gus):
        await vote(voter, "yak", "goat", "badger")
    deal = rules.deal_round

    def deal_otherwise(*args):
        prompt, pool = deal(*args)
        return prompt, pool[:7] + pool[7:][::hands]

    monkeypatch.setattr(rules, "deal_round", deal_otherwise)
    await next_day(world)
    assert "Ed won the day" in posts(world)[-1]
    await answer(ada)
    for author in others:
        await answer(author)
    await ada.click(await ada.slash("rackare daily"), "Strike")
    for command in ("scores daily", "scores best"):
        await ada.slash(command)


async def _fill(friend, screen, *, writes):
    """Put the first card in the blank. Either way takes two interactions, as timing is compared."""
    if writes:
        return await type_card(friend, screen, cards(screen)[0])
    await friend.click_late(screen, "1")
    return await friend.click_late(screen, "1")


TWINS = {
    "authors": partial(three_days, authors=(1, 2, 3, 0)),
    "order": partial(three_days, order=-1),
    "written": partial(three_days, writes=True),
    "hands": partial(three_days, hands=-1),
}


@pytest.mark.parametrize("secret", TWINS)
async def test_it_gives_no_secret_away(tmp_path, secret):
    lines = await check_pair(tmp_path, three_days, TWINS[secret], "Ada")
    assert all(any(text in line for line in lines) for text in TEXTS)


def after(monkeypatch, module, name, change):
    """Have what an async function returns pass through `change(result, *its arguments)`."""
    real = getattr(module, name)

    async def changed(*args, **options):
        return await change(await real(*args, **options), *args)

    monkeypatch.setattr(module, name, changed)


def ballot_in_order_of(field):
    async def reorder(ballot, store, round_, *_rest):
        players = {x.answer.key: getattr(x, field) for x in await queries.players(store, round_.id)}
        return ballot and ballot._replace(keys=sorted(ballot.keys, key=players.__getitem__))

    return lambda monkeypatch: after(monkeypatch, voting, "next_ballot", reorder)


def runner_up_named(monkeypatch):
    async def name(result, services, _guild, counted):
        [author] = await queries.authors(services.database, counted.id, result.runners_up[0].key)
        return result._replace(names=[author.name, *result.names])

    after(monkeypatch, posting, "result_of", name)


def struck_author_in_the_log(monkeypatch):
    async def log(authors, *_args):
        logging.getLogger("bot").debug("%s", [author.user_id for author in authors])
        return authors

    after(monkeypatch, queries, "authors", log)


def written_card_marked(monkeypatch):
    async def mark(entries, *_args):
        return [entry._replace(hidden=len(entry.answer.written)) for entry in entries]

    after(monkeypatch, queries, "entries", mark)


def next_hand_on_the_screen(monkeypatch):
    deal, show, seen = rules.hand, screens.hand, []

    def noting(round_, pool, number, removed):
        seen.append(pool[7 * number + 7].text)
        return deal(round_, pool, number, removed)

    def showing(round_, player, hand, **options):
        return show(round_, player, [*hand[:6], seen[-1]], **options)

    monkeypatch.setattr(rules, "hand", noting)
    monkeypatch.setattr(screens, "hand", showing)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "secret", "where"),
    [
        (ballot_in_order_of("name"), "authors", "Ada's ephemerals"),
        (ballot_in_order_of("hand"), "order", "Ada's ephemerals"),
        (runner_up_named, "authors", "the channel"),
        (struck_author_in_the_log, "authors", "the log"),
        (written_card_marked, "written", "Ada's ephemerals"),
        (next_hand_on_the_screen, "hands", "Ada's ephemerals"),
    ],
)
async def test_a_planted_leak_is_found_where_it_is(tmp_path, monkeypatch, plant, secret, where):
    plant(monkeypatch)
    with pytest.raises(LeakError, match=f"\n{where}: "):
        await check_pair(tmp_path, three_days, TWINS[secret], "Ada")
