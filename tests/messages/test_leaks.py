"""Everything that is sent or logged in whole games, checked against what is secret just then."""

import logging
import random
import re

import pytest

from bot.text import escape
from tests.support.players import king, lay_all, racko_turn, whose_turn

EVERYONE = None


class Eavesdropper:
    """Notes each request's text, who can read it, and the game's state when it was made."""

    def __init__(self, world):
        self.backend, self.heard, self.state = world.env.backend, [], None
        world.env.bot.services.tables.listeners.insert(0, self._on_commit)
        eavesdropper = self

        class Log(list):
            def append(self, request):
                super().append(request)
                if isinstance(request.json, dict) and eavesdropper.state:
                    text = "\n".join(_strings(request.json))
                    eavesdropper.heard.append(
                        (eavesdropper.reader(request), text, eavesdropper.state)
                    )

        self.backend.http_requests = Log(self.backend.http_requests)

    def _on_commit(self, table):
        self.state, self.people = table.state, table.people

    def reader(self, request):
        """The one seat that can read the request, or EVERYONE."""
        kind, first, second, *_rest = [*request.path.split("/")[1:], None]
        if kind == "channels":
            users = self.backend.get_channel(int(first)).recipient_ids
            return next((self.people[user] for user in users if user in self.people), EVERYONE)
        if kind == "users":
            return EVERYONE
        interaction = self.backend.interaction_by_token(second)
        body = request.json.get("data") or request.json
        last = request.path.rpartition("/")[2]
        own = interaction.message_id or interaction.source_message_id
        message_id = int(last) if last.isdigit() else own
        target = self.backend.messages[interaction.channel_id].get(message_id)
        edits = request.method == "PATCH" or request.json.get("type") == 7
        ephemeral = target.is_ephemeral if edits else body.get("flags", 0) & 64
        private = ephemeral or interaction.guild_id is None
        return self.people.get(interaction.user_id) if private else EVERYONE


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


async def test_no_racko_card_reaches_anyone_but_its_holder_before_it_is_face_up(world):
    friends, ear = world.friends(3), Eavesdropper(world)
    await world.start("racko", friends, hands_played=3)
    await friends[1].click(world.board, "My cards")
    while "final standings" not in world.board:
        await racko_turn(whose_turn(friends))

    assert {reader for reader, _text, _state in ear.heard} == {EVERYONE, 0, 1, 2}
    for reader, text, state in ear.heard:
        if "wins hand" in text:
            continue
        hand = state.hand
        known = {*hand.discards, *(card for t in hand.log for card in (t.taken, t.discarded))}
        if reader is not EVERYONE:
            known |= {*hand.racks[reader], hand.held and hand.turn == reader and hand.held.card}
        # Slots, hands and points could pass for cards, so those numbers are left out of it.
        numbers = set(map(int, re.findall(r"\b\d\d\b", re.sub(r"table:\w+:move:\d+", "", text))))
        assert {number for number in numbers if 10 < number < 50 and number % 5} <= known, text


@pytest.mark.parametrize("mode", ["king", "democracy"])
async def test_no_rackare_hand_and_no_losing_author_gets_out(world, caplog, mode):
    for logger in ("bot", "cogs"):
        caplog.set_level(logging.DEBUG, logger)
    friends, ear, lot = world.friends(4), Eavesdropper(world), random.Random(1)
    await world.start("rackare", friends, mode=mode, points_target=3, computers=1)
    await friends[1].click(world.board, "My cards")
    world.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000)
    while "final standings" not in world.board:
        ruler = king(world, friends)
        await lay_all(world, friends)
        await ruler.tap("Next", "Read all")
        if mode == "democracy":
            for friend in friends:
                await friend.react(world.board, lot.choice("ABCD"))
            await world.wait(5)
        if letters := [label for label in world.board.enabled if len(label) == 1]:
            await ruler.tap(lot.choice(letters))

    cards = world.env.bot.services.tables.games["rackare"]._decks[ear.state.deck].answers
    names = ["Ada", "Abacus", "Bo", "Cy", "Di"]
    assert {reader for reader, _text, _state in ear.heard} == {EVERYONE, 0, 2, 3, 4}
    assert "rejected" in caplog.text
    for reader, text, state in ear.heard:
        shown = state.round.authors[: state.round.read]
        for seat, player in enumerate(state.players):
            for card in player.hand if seat != reader else ():
                written = re.escape(escape(cards[card]))
                lines = re.findall(rf"(?im)^.*(?:\*\*|` ){written}(?:\.?\*\*| ✓|$).*", text)
                assert cards[card] not in caplog.text
                if seat in shown and card in player.pick_ids:
                    assert not any(re.search(rf"\b{names[seat]}\b", line) for line in lines)
                else:
                    assert lines == []
