"""Pictures as players get them, and the game without them."""

import asyncio
import re
import threading

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.decks.model import Symbol
from bot.drawing.standings import Standings
from cogs.rackare.drawing.best import Best
from cogs.rackare.drawing.cards import Sentence
from tests.support.daily import finish_daily
from tests.support.decks import MANAGER, bring, sheet
from tests.support.players import king_round, lay, lay_all, letter_of, racko_turn, whose_turn
from tests.support.rackare_variants import start_as_pros, use_prompts
from tests.support.whole_games import rackare, racko


def drawn(monkeypatch, kind):
    """Every drawing of this kind that is made from now on."""
    made, draw = [], kind.draw
    monkeypatch.setattr(kind, "draw", lambda self: made.append(self) or draw(self))
    return made


def everything(world, friends):
    return [*world.screens(), *(dm for friend in friends for dm in friend.dms)]


@pytest.mark.parametrize("game", ["racko", "rackare"])
async def test_no_answer_to_a_click_has_an_upload(world, troubles, monkeypatch, game):
    friends = world.friends(3)
    await use_prompts(world, monkeypatch, symbol=Symbol.DOUBLE)
    async with troubles.failing(lambda r: r.files and "/callback" in r.path, status=400) as uploads:
        if game == "racko":
            await racko(world, friends, hands_played=1)
            await finish_daily(friends[0])
        else:
            await start_as_pros(world, friends)
            await friends[1].slash("rackare board")
            assert world.board.alts == ["Pro symbol: Double"]
            await king_round(world, friends)
    assert any(screen.files for screen in world.screens())
    assert uploads == []


async def test_an_ordinary_turn_uploads_nothing(world, troubles):
    friends = world.friends(3)
    async with troubles.uploads_refused() as uploads:
        await world.start("racko", friends)
        for _turn in range(3):
            await racko_turn(whose_turn(friends))
    assert uploads == []


async def test_a_picture_that_has_not_changed_is_not_uploaded_again(world, troubles, monkeypatch):
    await use_prompts(world, monkeypatch, symbol=Symbol.DOUBLE)
    friends = world.friends(3)
    await start_as_pros(world, friends)
    await world.restart()
    before = world.board
    async with troubles.uploads_refused() as uploads:
        await lay(friends[1])
        await friends[0].more("Pause")
    assert "Paused" in world.board
    assert (world.board.files, uploads) == (before.files, [])
    [file] = before.stored.attachments
    edits = [each.body for each in troubles.requests if "attachment://" in str(each.body)][-2:]
    named = [{"id": int(file["id"]), "filename": file["filename"]}]
    assert [edit["attachments"] for edit in edits] == [named, named]


async def test_results_have_pictures_and_the_chart_follows_the_match(world, monkeypatch):
    friends, charts = world.friends(2), drawn(monkeypatch, Standings)
    await racko(world, friends)
    assert [(len(screen.files), len(screen.alts)) for screen in world.screens()] == [(1, 1)] * 4
    [chart], channel = charts, "\n".join(screen.text for screen in world.screens())
    assert chart.rounds == (0, 1, 2, 3)
    for line in chart.rows:
        totals = re.findall(rf"^{line.name} \+.*now (\d+)", channel, re.MULTILINE)
        assert line.totals == (0, *map(int, totals))


async def test_a_long_games_chart_keeps_only_some_points(world, monkeypatch):
    monkeypatch.setattr("bot.tables.play.POINTS_CHARTED", 4)
    monkeypatch.setattr(Best, "legible", lambda self: False)  # The chart then takes its place.
    friends, charts = world.friends(3), drawn(monkeypatch, Standings)
    scores = await rackare(world, friends, friends[1:], points_target=6)
    assert (sum(scores.values()), charts[0].rounds) == (9, (0, 4, 7, 8, 9))
    assert {line.name: line.totals[-1] for line in charts[0].rows}["Bo"] == 6


async def test_the_winning_sentence_and_the_symbol_are_drawn(world, monkeypatch):
    await use_prompts(world, monkeypatch, symbol=Symbol.DOUBLE)
    friends, made = world.friends(3), drawn(monkeypatch, Sentence)
    await start_as_pros(world, friends)
    assert world.board.alts == ["Pro symbol: Double"]
    laid = await lay_all(world, friends)
    await friends[0].tap("Read all")
    await friends[0].tap(letter_of(world, laid[friends[1]]))
    recap, [card] = world.board, made
    assert recap.alts == [f"Bo won round 1: {recap.text.splitlines()[2]}"]
    assert card.symbol is Symbol.DOUBLE
    assert card.answers[0].lower() in recap.text.lower()


async def test_a_slow_picture_holds_up_no_answer(world, monkeypatch):
    ada, *_others = friends = world.friends(3)
    await world.start("rackare", friends)
    await lay_all(world, friends)
    await ada.tap("Read all")
    drawing, go_on, draw = threading.Event(), threading.Event(), Sentence.draw

    def draw_slowly(self):
        drawing.set()
        assert go_on.wait(10)
        return draw(self)

    monkeypatch.setattr(Sentence, "draw", draw_slowly)
    click = ada.send_click(ada.view, "A")
    assert await asyncio.to_thread(drawing.wait, 10)
    assert click.acknowledged
    assert "won round 1" in ada.view
    go_on.set()
    await world.env.settle()
    assert len(world.screens()[0].files) == 1


@pytest.mark.parametrize("why", ["settings", "permission"])
async def test_both_games_are_whole_without_pictures(world, why):
    friends = world.friends(3)
    if why == "settings":
        admin = world.friend("Admin", permissions=MANAGER)
        await admin.slash("settings", pictures=False)
    else:
        denied = Overwrite(world.guild.id, 0, deny=discord.Permissions(attach_files=True).value)
        world.env.backend.edit_channel(world.channel.id, {}, overwrites=[denied])
    await world.start("racko", friends[:2])
    assert not any(screen.files for screen in everything(world, friends))
    await friends[1].click(await friends[1].slash("racko leave"), "Leave")
    await racko(world, friends[:2], hands_played=1)
    await rackare(world, friends, friends[1:], points_target=1)
    assert len(await world.results()) == 3
    assert not any(screen.files or screen.alts for screen in everything(world, friends))


async def test_cards_whose_letters_the_font_lacks_come_as_text(world):
    friends = world.friends(3)
    await bring(world.friend("Admin", permissions=MANAGER), "jp", sheet("寿司"))
    await rackare(world, friends, friends[1:], decks="jp", rounds=2)
    *_, recap, standings = world.screens()
    assert "寿司" in recap
    assert (len(recap.files), len(standings.files)) == (0, 1)


async def test_a_picture_that_discord_rejects_is_left_out(world):
    friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    await lay_all(world, friends)
    await friends[0].tap("Read all")
    await world.wait(15 * 60)  # The board is then edited by its id.
    world.env.inject_error(
        "PATCH", f"/channels/{world.channel.id}/*", status=413, code=40005, times=1
    )
    await friends[0].tap("A")
    assert "won round 1" in world.screens()[0]
    assert not world.screens()[0].files
