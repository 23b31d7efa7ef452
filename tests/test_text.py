"""Escaping what users type, and showing long text in full."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.decks import shipped
from bot.decks.model import Deck, Prompt
from bot.text import escape, visible
from tests.support.players import king_round, lay_all, past_result
from tests.support.world import World

TRICKS = [
    "@everyone",
    "<@&1>",
    "<@1> <#1> <t:1:R>",
    "__x__ **y** ~~z~~ `w`",
    "# big",
    "  ## big",
    "-# small",
    "1. list",
    "- list",
    "> quote",
    "[a](https://example.com)",
    "https://example.com",
    "discord.gg/abc",
    "||x||",
    ":smile: &amp;",
    "back\\",
]
MARKDOWN = MarkdownIt("gfm-like", {"html": False})


def assert_inert(markdown, typed):
    """Check that it parses as one plain paragraph, with Discord's own marks escaped."""
    opening, inline, _closing = MARKDOWN.parse(markdown)
    assert opening.type == "paragraph_open"
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children) == typed
    assert not re.search(r"[<@|]|://|\w\.\w|^\s*-", re.sub(r"\\.", " ", markdown))


@pytest.mark.parametrize("text", TRICKS)
def test_a_trick_is_shown_as_typed(text):
    assert_inert(escape(text), text.strip())


@given(st.text("*_~`|[]()<>#@:/.&;\\!+= 1a", min_size=1, max_size=12).filter(str.strip))
def test_any_punctuation_is_shown_as_typed(text):
    assert_inert(escape(text), visible(text).strip())


def test_what_hides_or_reorders_text_goes_and_what_joins_an_emoji_stays():
    assert escape("a\u202eb\u200bc\u200dd\ne") == "abcd e"
    assert escape("👩\u200d🚀") == "👩\u200d🚀"


async def test_names_cards_and_penalties_reach_discord_escaped_and_ping_nobody(
    tmp_path, monkeypatch
):
    answers = tuple(f"{trick} {n}" for n in range(15) for trick in TRICKS)
    prompts = tuple(Prompt(f"@here <@1> {n}: ___ and ___", 2) for n in range(10))
    monkeypatch.setattr(shipped, "load", lambda language: Deck(prompts, answers))
    async with World(tmp_path / "db") as world:
        friends = [world.friend(name) for name in ("@everyone", "<@&1>", "||x||", "__x__")]
        await friends[0].slash("rackare start", points_target=1, penalty="https://example.com")
        for friend in friends:
            await friend.click(world.board, "Yes")
        await friends[0].click(world.board, "Deal")
        assert r"\_\_\_ and \_\_\_" in world.board.markdown
        await king_round(world, friends)
        await friends[0].slash("scores leaderboard")

        sent = [
            r.json.get("data", r.json) for r in world.env.http_requests if isinstance(r.json, dict)
        ]
        messages = [body for body in sent if "components" in body]
        assert len(messages) > 30
        for body in messages:
            assert body["allowed_mentions"] == {"parse": []}
            bare = re.sub(r"\\.", "", " ".join(_texts(body)))
            assert not re.search(r"@|\|\||__|~~|example\.com|discord\.gg|<t:1:|<#1>", bare), bare


def _texts(part):
    yield part.get("content") or ""
    for child in part.get("components", ()):
        yield from _texts(child)


@pytest.mark.parametrize("mode", ["king", "democracy"])
async def test_nineteen_sentences_of_three_long_answers_are_shown_whole(
    tmp_path, monkeypatch, mode
):
    answers = tuple(f"Card {n} ".ljust(249, "x") for n in range(200))
    prompts = tuple(Prompt(f"{n} ___, ___ and ___ ".ljust(908, "y"), 3) for n in range(10))
    monkeypatch.setattr(shipped, "load", lambda language: Deck(prompts, answers))
    async with World(tmp_path / "db") as world:
        friends = [world.friend(f"{n}".ljust(32, "n")) for n in range(20)]
        await world.start("rackare", friends, mode=mode)
        laid = await lay_all(world, friends)
        await friends[0].tap("Read all")

        board = world.screens()
        for cards in laid.values():
            assert sum(all(card in part for card in cards) for part in board) == 1
        lettered = [len(re.findall(r"^[A-S] ", part.text, re.MULTILINE)) for part in board]
        assert sum(lettered) == 19
        if mode == "democracy":
            assert [len(part.reactions) for part in board] == lettered
        else:
            await friends[0].tap("S")
            await past_result(world)
            *result, next_board = world.screens()
            assert "round 2" in next_board
            for cards in laid.values():
                assert sum(all(card in part for card in cards) for part in result) == 1


async def test_a_ballot_holds_ten_sentences_a_message_and_votes_on_each_count(world):
    ada, *_others = friends = world.friends(2)
    await world.start("rackare", friends, mode="democracy", computers=18, points_target=1)
    await lay_all(world, friends)
    await ada.tap("Read all")
    assert [len(part.reactions) for part in world.screens()] == [10, 9]
    last = re.search(r"^S (.*)$", world.board.text, re.MULTILINE)[1]
    await ada.react(world.board, "S")
    await world.wait(60)
    assert last.lower() in world.screens()[0]
