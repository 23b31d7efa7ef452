"""What a release left behind in each phase of play: its database, its messages, and what a tap on
each kind of button then did. The recordings are in tests/store/releases.

To record a release, check it out and run this. Never remake an old recording.

    uv run python -m tests.support.releases
"""

import asyncio
import json
import re
import sqlite3
import subprocess
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path
from unittest import mock

from pydantic import TypeAdapter
from simcord.backend.models import Channel, Interaction, Message

from bot.decks import shipped
from bot.decks.model import Symbol
from tests.support import phases
from tests.support.daily import finish_daily, take_turn
from tests.support.decks import MANAGER, offer
from tests.support.forms import MODERATOR, read_written, strike, win_with
from tests.support.people import run_out, threads
from tests.support.players import finish_racko, king_round, lay_all, racko_turn, whose_turn
from tests.support.rackare_rules import deck
from tests.support.rackare_variants import call_haiku, start_as_pros
from tests.support.world import Screen, World

FOLDER = Path(__file__).parents[1] / "store" / "releases"
MESSAGES, INTERACTIONS = TypeAdapter(list[Message]), TypeAdapter(list[Interaction])
THREADS = TypeAdapter(list[Channel])


async def cast(world):
    """Three players, of whom the first manages the server, an outsider and a moderator. Ids follow
    the clock, so they are the same in every world."""
    await world.wait(1000)
    world.guild = world.env.create_guild()
    world.channel = world.guild.create_text_channel("games")
    people = [world.friend("Ada", permissions=MANAGER), *map(world.friend, ("Bo", "Cy", "Di"))]
    assert all(friend.member.user.dm_channel for friend in people)
    people.append(world.friend("Mo", permissions=MODERATOR))
    await world.wait(1000)
    return people


def _moderator(world):
    return next(friend for friend in world.people.values() if friend.name == "Mo")


async def racko_second_hand(world, friends):
    await world.start("racko", friends, hands_played=2, hints=True, bonus_racko=True)
    while "hand 2" not in world.board:
        await racko_turn(whose_turn(friends))
    await racko_turn(whose_turn(friends))


async def racko_in_a_dm(world, friends):
    await friends[0].slash_in_dm("racko start", hands_played=1, level="easy")
    await racko_turn(friends[0])


async def racko_channel_taken(world, friends):
    await friends[0].slash("racko start", hands_played=3, pace="relaxed")
    await friends[1].slash("rackare start", points_target=2)


async def racko_reminded_in_the_channel(world, friends):
    for friend in friends:
        path = f"/channels/{friend.member.user.dm_channel.id}/messages"
        world.env.inject_error("POST", path, status=403, code=50007)
    await world.start("racko", friends, hands_played=1)
    for friend in friends:
        await friend.click(world.board, "My cards")
    await world.wait(20)


async def racko_moved_to_the_channel(world, friends):
    await world.start("racko", friends, hands_played=1)
    await friends[0].click(world.board, "My cards")
    await friends[1].click(world.board, "My cards")
    await friends[1].click(friends[1].dms[-1], "My cards")


async def racko_chose_the_channel(world, friends):
    await world.start("racko", friends, hands_played=1)
    await friends[1].click(world.board, "My cards")
    await _abandon(world, "racko")
    await friends[0].click(world.board, "Rematch")
    await friends[1].click(world.board, "Join")


async def _abandon(world, game):
    moderator = _moderator(world)
    await moderator.click(await moderator.slash(f"{game} stop"), "Abandon")


async def racko_away(world, friends):
    await world.start("racko", friends, hands_played=1)
    await run_out(world, 4)
    await world.wait(20)


async def racko_kick_and_stop(world, friends):
    await world.start("racko", friends, hands_played=1)
    await friends[0].slash("racko kick", player=friends[2].member)
    await friends[1].slash("racko stop")


async def rackare_abandoned(world, friends):
    await world.start("rackare", friends, points_target=1, king=friends[1].member)
    await _abandon(world, "rackare")


async def rackare_trade(world, friends):
    await world.start("rackare", friends, points_target=2)
    await friends[1].tap("Confess", "2", "Confess 1 card")
    await king_round(world, friends, friends[2])
    await friends[0].tap("Confess", "5", "Confess 1 card", "1")
    await friends[2].click(world.board, "My cards")
    await friends[2].tap("Trade", "4")


async def rackare_two_plays_in(world, friends):
    await world.start("rackare", friends, points_target=1, computers=2)


async def rackare_no_king(world, friends):
    await world.start("rackare", friends, points_target=1)
    await lay_all(world, friends)
    await run_out(world)


async def rackare_haiku_next(world, friends):
    await world.start("rackare", friends, points_target=2)
    await lay_all(world, friends)
    await call_haiku(friends[:2])


async def rackare_latecomer(world, friends):
    await start_as_pros(world, friends[:2], points_target=1, computers=1, penalty="Hum.")
    await friends[2].click(world.board, "Join")


async def rackare_rematch(world, friends):
    await phases.stop_rackare(world, friends, "finished")
    await friends[1].click(world.board, "Rematch")


async def scores_and_decks(world, friends):
    await phases.stop_rackare(world, friends, "finished")
    for command in ("leaderboard", "best", "forget-me"):
        await friends[0].slash(f"scores {command}")
    await friends[0].slash("scores remove", sentence=1)
    await offer(friends[0], "office")


async def daily_hands(world, friends):
    ending, _turns = await finish_daily(friends[0])
    await friends[0].click(ending, "Share")
    await take_turn(friends[1], await friends[1].slash("racko daily"))
    await friends[2].slash("scores daily")


async def challenge_waiting(world, friends):
    await friends[0].slash("racko challenge", player=friends[1].member)


async def challenge_accepted(world, friends):
    await challenge_waiting(world, friends)
    world.channel = threads(world)[-1]
    await friends[1].click(world.board, "Join")
    await racko_turn(whose_turn(friends[:2]))


async def challenge_finished(world, friends):
    await challenge_accepted(world, friends)
    await finish_racko(world, friends[:2])


async def strike_of_a_result(world, friends):
    """A winning sentence has been struck, and another written card is being judged."""
    await world.start("rackare", friends, points_target=3, pace="relaxed")
    await win_with(world, friends, friends[1], "a rude winner")
    await strike(_moderator(world), "a rude winner")
    await read_written(world, friends, friends[2], "a second thought")
    await _moderator(world).click(world.board, "Strike")


async def suggestions_waiting(world, friends):
    await friends[1].slash("decks add", card="a suggested card")
    await friends[2].slash("decks add", card="Why is there ___?")
    for command in ("decks review", "settings", "help"):
        await friends[0].slash(command)


def _listed(name):
    game, phase = name.split()
    stop = {"racko": phases.stop_racko, "rackare": phases.stop_rackare}[game]
    return lambda world, friends: stop(world, friends, phase)


SET_UPS = {name.replace(" ", "_"): _listed(name) for name in phases.PHASES} | {
    set_up.__name__: set_up
    for set_up in (
        *(racko_second_hand, racko_in_a_dm, racko_channel_taken, racko_reminded_in_the_channel),
        *(racko_moved_to_the_channel, racko_chose_the_channel, racko_away),
        *(racko_kick_and_stop, rackare_abandoned, rackare_trade, rackare_two_plays_in),
        *(rackare_no_king, rackare_haiku_next, rackare_latecomer, rackare_rematch),
        *(scores_and_decks, daily_hands, strike_of_a_result, suggestions_waiting),
        *(challenge_waiting, challenge_accepted, challenge_finished),
    )
}


def _cards():
    """Every prompt has the Swap symbol, which counts only under the pro rules."""
    cards = deck(prompts=10, answers=60, symbol=Symbol.SWAP)
    return mock.patch.object(shipped, "load", return_value=cards)


async def restore(world, database, recording):
    """Start the bot on a recorded database, with the recorded messages on Discord."""
    backend = world.env.backend
    async with world.bot_down(seconds=max(0, recording["time"] - world.env.now().timestamp())):
        # A new file each time: the last bot's connection can linger, and with it its journal.
        world.path = world.path.with_stem(str(backend.snowflake()))
        world.path.write_bytes(database)
        for messages in backend.messages.values():
            messages.clear()
        for thread in THREADS.validate_python(recording.get("threads", [])):
            if thread.id not in backend.channels:
                backend.get_guild(thread.guild_id).thread_ids.append(thread.id)
            backend.channels[thread.id], backend.messages[thread.id] = thread, {}
        for message in MESSAGES.validate_python(recording["messages"]):
            backend.messages[message.channel_id][message.id] = message
        for interaction in INTERACTIONS.validate_python(recording["interactions"]):
            backend.interactions[interaction.id] = interaction
            backend.interaction_tokens[interaction.token] = interaction.id


def stored(path):
    """The games in progress, and who has what in the results."""
    with closing(sqlite3.connect(path)) as connection:
        games = connection.execute("SELECT snapshot FROM games").fetchall()
        points = connection.execute("SELECT won, total_points, departure FROM result_players")
        return {"games": [json.loads(text) for (text,) in games], "results": [*map(list, points)]}


async def tap(world, people, recording, button):
    """Use a button, a menu or a form as the release sent it, and return what came of it."""
    friend = people[button["by"]]
    [message] = [m for m in MESSAGES.validate_python(recording["messages"]) if m.id == button["on"]]
    result = friend.send_data(message, button["data"])
    await world.env.settle()
    assert result.acknowledged
    answer = None if result.modal else world.answer(result)
    return {"form": result.modal, "answer": answer and answer.text, **stored(world.path)}


def _one_of_each_kind(world, people, messages):
    """A kind is an id less its numbers. Each comes with the people who can see it."""
    kinds = {}
    for message in reversed(messages):
        screen, channel = Screen(world.env, message), world.env.backend.channels[message.channel_id]
        seen_by = [
            place
            for place, friend in enumerate(people)
            if message.visible_to(friend.id)
            and (channel.guild_id or friend.id in channel.recipient_ids)
        ]
        for part in (*(screen.buttons[label] for label in screen.enabled), *screen.menus):
            others = [each["value"] for each in part.get("options", ()) if not each.get("default")]
            kind = re.sub(r":\d+\b", "", part["custom_id"]), len(seen_by)
            data = {"custom_id": part["custom_id"], "component_type": part["type"]}
            if others or "options" not in part:
                data |= {"values": others[-1:]} if others else {}
                kinds.setdefault(kind, ({"on": message.id, "data": data}, seen_by))
    return list(kinds.values())


def _filled_in(form):
    """The form with 7 typed in each box, and the last choice picked in each list."""
    parts = []
    for field in (label["component"] for label in form["components"]):
        last = field.get("options", [{}])[-1].get("value")
        entered = {"values": [last]} if last else {"value": "7"}
        named = {"type": field["type"], "custom_id": field["custom_id"]}
        parts.append({"type": 18, "component": named | entered})
    return {"custom_id": form["custom_id"], "components": parts}


async def _record(folder, set_up):
    with _cards():
        async with World(folder / "played.db") as world:
            people = await cast(world)
            await set_up(world, people[:3])
            await world.env.bot.services.database.back_up(folder / "kept.db")
            backend = world.env.backend
            messages = [message for each in backend.messages.values() for message in each.values()]
            recording = {
                "time": world.env.now().timestamp() + 1,
                "messages": MESSAGES.dump_python(messages, mode="json", exclude_defaults=True),
                "interactions": INTERACTIONS.dump_python(list(backend.interactions.values())),
                "threads": THREADS.dump_python(
                    [each for each in backend.channels.values() if each.is_thread], mode="json"
                ),
                "taps": [],
            }
            kinds = _one_of_each_kind(world, people, messages)
            database = (folder / "kept.db").read_bytes()

    async with World(folder / "tapped.db") as world:
        people = await cast(world)
        for button, seen_by in kinds:
            tried = []
            for place in seen_by:  # The first whose tap changes a game, or else the first.
                await restore(world, database, recording)
                before = stored(world.path)
                outcome = await tap(world, people, recording, button | {"by": place})
                tried.append(button | {"by": place, "outcome": outcome})
                if outcome["games"] != before["games"]:
                    tried = tried[-1:]
                    break
            recording["taps"].append(tried[0])
            if form := tried[0]["outcome"]["form"]:
                kinds.append((button | {"data": _filled_in(form)}, seen_by))
    return database, recording


def phases_in(file):
    with zipfile.ZipFile(file) as archive:
        return [name.removesuffix(".json") for name in archive.namelist() if ".json" in name]


def read(file, phase):
    with zipfile.ZipFile(file) as archive:
        return archive.read(f"{phase}.sqlite"), json.loads(archive.read(f"{phase}.json"))


def released(folder, commit, phase, *changes):
    """The path of a copy of a recorded database, after these statements with their values."""
    path = folder / "rackbot.db"
    path.write_bytes(read(FOLDER / f"{commit}.zip", phase)[0])
    with closing(sqlite3.connect(path)) as connection, connection:
        for sql, *values in changes:
            connection.execute(sql, values)
    return path


async def main():
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], text=True).strip()
    with zipfile.ZipFile(FOLDER / f"{commit}.zip", "x", zipfile.ZIP_DEFLATED) as archive:
        for phase, set_up in SET_UPS.items():
            with tempfile.TemporaryDirectory() as folder:
                database, recording = await _record(Path(folder), set_up)
            archive.writestr(f"{phase}.sqlite", database)
            archive.writestr(f"{phase}.json", json.dumps(recording))


if __name__ == "__main__":
    asyncio.run(main())
