"""Play goes on when Discord refuses a text or a picture, or a layout cannot be made."""

import logging

import pytest

from bot.decks.model import Symbol
from bot.games.rackare.phases import RESULT_SECONDS
from cogs.game_ui.table_view import TableView
from tests.bad_days.seen import awaited, blind_round, board, showing
from tests.support.decks import MANAGER, bring, sheet
from tests.support.players import lay, lay_all, racko_turn, whose_turn
from tests.support.rackare_variants import start_as_pros, use_prompts
from tests.support.world import emoji


async def start_with_rude_cards(world, **options):
    """Deal from a deck whose prompts say "nice", and whose answers say "darn"."""
    deck = sheet("darn").replace(b"of darn", b"is nice")
    friends = world.friends(3)
    await bring(world.friend("Admin", permissions=MANAGER), "rude", deck)
    await world.start("rackare", friends, decks="rude", **options)
    return friends


def holds(screen, cards):
    return all(card.lower() in screen.text.lower() for card in cards)


async def test_a_ballot_that_automod_blocks_is_voted_on_from_the_private_views(world, troubles):
    async with troubles.automod("darn"):
        ada, bo, cy = friends = await start_with_rude_cards(world, mode="democracy")
        laid = await lay_all(world, friends)
        await ada.tap("Read all")
        ballot = board(world)
        assert "AutoMod" in ballot
        assert list(ballot.reactions) == [emoji("A"), emoji("B")]
        for friend in friends:
            assert holds(friend.view, laid[bo] + laid[cy])

        for friend in friends:
            await friend.react(ballot, "A")
        await world.wait(6)
        await world.wait(RESULT_SECONDS)
        assert "round 2" in board(world)
        assert len(showing(world, "AutoMod")) == 1
        assert all("won round 1" in friend.view for friend in friends)


async def test_a_reading_that_automod_blocks_can_still_be_judged(world, troubles):
    async with troubles.automod("darn"):
        ada, bo, cy = friends = await start_with_rude_cards(world)
        laid = await lay_all(world, friends)
        await ada.tap("Read all")
        assert "AutoMod" in board(world)
        assert holds(bo.view, laid[cy])
        await ada.tap("A")
        await world.wait(RESULT_SECONDS)
        assert "round 2" in board(world)


async def test_a_board_whose_prompt_automod_blocks_still_leads_to_the_cards(world, troubles):
    async with troubles.automod("nice"):
        _ada, bo, _cy = friends = await start_with_rude_cards(world)
        assert "AutoMod" in board(world)
        assert "is nice" in await bo.click(board(world), "My cards")
        await blind_round(friends)
        assert "AutoMod" in board(world)
        assert all("Round 2" in friend.view for friend in friends)


async def test_a_text_that_automod_blocks_is_not_tried_for_ever(world, troubles):
    async with troubles.automod("nice") as blocked:
        await start_with_rude_cards(world, pace="relaxed")
        await world.wait(60)
        tried = len(blocked)
        await world.wait(3600)
        assert len(blocked) == tried > 0


@pytest.mark.parametrize("refusal", ["uploads_refused", "old_attachments_refused"])
async def test_a_board_keeps_up_while_its_picture_is_refused(world, troubles, monkeypatch, refusal):
    await use_prompts(world, monkeypatch, symbol=Symbol.DOUBLE)
    ada, bo, cy = friends = world.friends(3)
    async with getattr(troubles, refusal)() as refused:
        await start_as_pros(world, friends)
        await lay(bo)
        assert awaited(board(world), friends) == [cy]
        assert "Paused" in await ada.more("Pause", board(world))
    assert refused
    assert bool(board(world).files) == (refusal == "old_attachments_refused")


@pytest.mark.parametrize("part", ["scores", "tip"], ids=["board", "view"])
async def test_a_layout_that_raises_is_logged_and_right_after_the_next_change(
    world, troubles, monkeypatch, caplog, part
):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    await lay(bo)
    with monkeypatch.context() as patch:
        patch.setattr(TableView, part, lambda *_args: 1 / 0)
        await lay(cy) if part == "scores" else await ada.more("Pause", board(world))
    errors = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert any("ZeroDivisionError" in record.getMessage() for record in errors)
    caplog.clear()

    if part == "scores":
        await lay(di)
        assert "All 3 answers are in" in board(world)
    else:
        await world.wait(7)
        await ada.click(board(world), "Resume")
        assert board(world).text.split("<t:")[1][:10] in di.view


async def test_a_message_that_an_archived_thread_kept_is_deleted_once_that_is_open(world, troubles):
    friends = world.friends(2)
    await troubles.move_to("thread", friends)
    await world.start("racko", friends)
    old = board(world)
    async with troubles.failing(lambda r: r.method == "DELETE", status=400, code=50083) as refused:
        await friends[0].slash("racko board")
        await world.wait(10)
    assert 0 < len(refused) < 3
    await racko_turn(whose_turn(friends))
    assert old.id not in [screen.id for screen in world.screens()]


async def test_automod_is_blamed_only_if_discord_says_so(world, troubles):
    def has_the_prompt(request):
        return request.is_public and "nice" in request.text

    async with troubles.failing(has_the_prompt, status=400, code=50035):
        _ada, bo, _cy = await start_with_rude_cards(world)
        assert "Discord did not let me post this" in board(world)
        assert "AutoMod" not in board(world).text + bo.view.text
