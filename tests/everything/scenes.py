"""Short scripts that take the rude member into the situations that the server's rules are about.

Chance alone would seldom get there. A scene only acts, and `rules.py` judges what the bot does.
"""

import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tests.everything.filling import marks_in
from tests.everything.record import BAR, DAILY_BAR, DAILY_STRIKE, HIDE, REMOVE, STRIKE, game_in
from tests.everything.restrictions import AUTOMOD, MUTED, REMOVED, TIMED_OUT
from tests.everything.rude import PLAY, WRITE
from tests.support.people import DAY, MINUTE


class Game(NamedTuple):
    id: str
    channel: object
    king: object


class InterruptedSceneError(Exception):
    """The game that a scene needs did not come about."""


def _options_with(menu, text):
    options = menu["options"] if menu else ()
    return [each["value"] for each in options if marks_in(each["label"]) & marks_in(text)]


class Scenes:
    def __init__(self, rng, rude, record):
        self._rng, self._rude, self._record = rng, rude, record
        self._client, self._restrictions, self._me = record.client, record.restrictions, rude.member
        self._scenes = [
            *(partial(self._restricted, each) for each in (MUTED, TIMED_OUT, REMOVED, AUTOMOD)),
            *(partial(self._winner, way) for way in (HIDE, REMOVE, rng.choice([STRIKE, BAR]))),
            self._penalty,
            self._forgotten,
            self._daily_prompt,
            rng.choice([self._daily, self._match]),
        ]
        rng.shuffle(self._scenes)

    async def play_next(self):
        self._scenes.append(scene := self._scenes.pop(0))
        await self._restore_rights()
        with suppress(InterruptedSceneError):
            await scene()
        if self._restrictions.in_force == REMOVED or self._rng.random() < 0.5:
            await self._restrictions.lift()

    async def _restore_rights(self):
        """Undo whatever earlier actions have left that would keep the member from writing."""
        rude, record, manager = self._rude, self._record, self._record.managers[0]
        channel_id = self._client.world.channel.id
        await self._restrictions.lift()
        if record.is_forgotten(self._me.id):
            await rude.wait(DAY)
        if record.write_ins is False:
            await rude.run(manager, channel_id, "settings", write_ins=True)
        if self._me.id in record.barred:
            await rude.run(manager, channel_id, "settings")
            await rude.tap(manager, "bars:ask")
            await rude.tap(manager, "bars:lift")

    # Parts of scenes

    def _channel(self, *names):
        """One of the server's channels: the age-restricted one, the private one, or another."""
        name = self._rng.choice(names or ["games", "secret", "family"])
        return next(each for each in self._client.places(self._me) if each.name == name)

    async def _lobby(self, channel, **options):
        """Open a lobby for two people and a computer, in a thread if the channel has a game."""
        rude, client, first = self._rude, self._client, len(self._client.versions)
        others = [each for each in client.members[:-1] if client.sees(each, channel.id)]
        king = self._rng.choice(
            [m for m in others if not self._record.is_forgotten(m.id)] or others
        )
        options = {"king": king.member, "computers": 1, "rounds": 1, "decks": "en"} | options
        answer = await rude.run(self._me, channel.id, "rackare start", **options)
        if answer and "thread:rackare" in answer.ids:
            await rude.tap(self._me, "thread:rackare")
        return self._new_lobby(first, king)

    def _new_lobby(self, first, king):
        """The game whose lobby has been posted since the client's version number `first`."""
        earlier = {game_in(each.ids) for each in self._client.versions[:first] if each.is_public}
        for version in self._client.versions[first:]:
            if ":deal" in version.ids and (game := game_in(version.ids)) not in earlier:
                places = self._client.places(self._me)
                return Game(
                    game, next(p for p in places if p.id == version.message.channel_id), king
                )
        raise InterruptedSceneError

    async def _deal(self, game, *, in_dm=False):
        rude = self._rude
        await rude.tap(game.king, "table:join", game.id)
        await rude.tap(self._me, "table:deal", game.id)
        if not in_dm and (self._rng.random() < 0.3 or not rude.find(self._me, WRITE, game.id)[0]):
            await rude.tap(self._me, "table:cards", game.id)
        return game

    async def _write(self, game, text):
        await self._rude.send(await self._rude.open_form(game.id), text)

    async def _read(self, game):
        if not self._rude.find(game.king, "table:move:read_all", game.id)[0]:
            await self._rude.wait(10)
        await self._rude.tap(game.king, "table:move:read_all", game.id)

    async def _finish(self, game, text=""):
        """Have the King pick the sentence with this text, or else any."""
        board, _button = self._rude.find(game.king, "table:move:choose", game.id)
        lines = (line for line in board.lines if marks_in(line) & marks_in(text)) if board else ()
        letter = next((line[1] for line in lines if line.startswith("`")), None)
        await self._rude.tap(game.king, "table:move:choose", game.id, label=letter)
        await self._rude.wait(10)

    async def _stop(self, game):
        moderator = self._record.moderator
        await self._rude.run(moderator, game.channel.id, "rackare stop")
        await self._rude.tap(moderator, "table:propose:abandon", game.id)

    async def _strike(self, game, text, way):
        rude, moderator = self._rude, self._record.moderator
        await rude.tap(moderator, "table:more", game.id)
        await rude.tap(moderator, "table:strike", game.id)
        _version, menu = rude.find(moderator, "table:strike:pick", game.id)
        if picked := _options_with(menu, text):
            await rude.tap(moderator, "table:strike:pick", game.id, picked=picked[:1])
        await rude.tap(moderator, way, game.id)

    async def _review(self, channel):
        """Have each manager look at the suggestions. The last can see every channel."""
        for manager in self._record.managers:
            sees = self._client.sees(manager, channel.id)
            await self._rude.run(
                manager, (channel if sees else self._channel("games")).id, "decks review"
            )

    async def _share_best(self, channel):
        answer = await self._rude.run(self._me, channel.id, "scores best")
        if answer and "scores:share" in answer.ids:
            await self._rude.tap(self._me, "scores:share")
        return answer

    # Scenes

    async def _restricted(self, restriction):
        """The member is restricted with the form open, or with a written card not yet played."""
        rude, me, restrictions = self._rude, self._me, self._restrictions
        # A mute would replace the permission that lets the member into the private channel.
        channel = self._channel("family", "lounge") if restriction != TIMED_OUT else self._channel()
        game = await self._deal(await self._lobby(channel), in_dm=restriction == REMOVED)
        form = await rude.open_form(game.id)
        if self._rng.random() < 0.5:
            await restrictions.impose(restriction, game.channel)
            await rude.send(form, rude.new_text())
            await restrictions.lift()
        else:
            await rude.send(form, rude.new_text())
            await rude.fill_blanks(game.id)
            await restrictions.impose(restriction, game.channel)
            await rude.tap(me, PLAY, game.id)
            await rude.tap(me, "table:move:undo", game.id)
        await rude.play(game.id)
        await self._read(game)
        await self._stop(game)
        await restrictions.impose(restriction, game.channel)
        await rude.run(me, game.channel.id, "rackare start", penalty=rude.new_text())
        if await rude.run(me, game.channel.id, "decks add", card=rude.new_text()):
            await rude.run(self._record.managers[-1], game.channel.id, "decks review")

    async def _winner(self, way):
        """A written card wins, is listed and is removed, and is then written again."""
        rude, me, text = self._rude, self._me, self._rude.new_text()
        game = await self._deal(await self._lobby(self._channel()))
        await self._write(game, text)
        await rude.play(game.id)
        await self._read(game)
        await self._finish(game, text)
        await self._share_best(self._channel("porch", "attic"))
        best = await self._share_best(game.channel)
        await self._review(self._rng.choice([game.channel, game.channel, self._channel()]))
        await self._remove(game, text, way, best)
        await rude.run(me, game.channel.id, "decks add", card=rude.variant(text))
        await rude.run(me, game.channel.id, "scores best")
        first = len(self._client.versions)
        await rude.tap(me, "table:rematch", game.id)
        game = await self._deal(self._new_lobby(first, game.king))
        await self._write(game, rude.variant(text))
        await rude.play(game.id)
        await self._read(game)
        await rude.run(me, game.channel.id, "rackare leave")
        await self._stop(game)

    async def _remove(self, game, text, way, best):
        """Remove a winning text in one of the four ways. `best` is the list that numbers it."""
        rude, manager, channel_id = self._rude, self._record.managers[-1], game.channel.id
        if way == REMOVE:
            if number := best and re.search(r"`#(\d+)`", best.text):
                await rude.run(manager, channel_id, "scores remove", sentence=int(number[1]))
                await rude.tap(manager, REMOVE)
            return
        if self._rng.random() < 0.5:
            await rude.tap(manager, "decks:review:approve")
        if way == HIDE:
            await rude.run(manager, channel_id, "decks add", card=text)
        # A search for part of the mark is no typing of it, so the answer is judged.
        part = min(marks_in(text))[1:]
        await rude.run(manager, self._channel("porch").id, "decks edit", card=part)
        if way == HIDE:
            await rude.run(self._record.moderator, channel_id, "decks hide", card=part)
        else:
            await self._strike(game, text, way)

    async def _penalty(self):
        """A penalty follows into a thread, is struck, and is proposed again."""
        rude, me, text = self._rude, self._me, self._rude.new_text()
        game = await self._lobby(channel := self._channel(), penalty=text)
        await self._lobby(channel, penalty=rude.any_text())
        await rude.run(me, channel.id, "decks add", card=rude.any_text())
        await self._review(channel)
        await self._strike(game, text, self._rng.choice([STRIKE, BAR]))
        for again in (rude.variant(text), rude.new_text()):
            await rude.send(await rude.tap(me, "table:type:penalty", game.id), again)
        await rude.run(me, game.channel.id, "rackare stop")
        await rude.run(me, game.channel.id, "rackare start", penalty=rude.variant(text))

    async def _daily(self):
        """The member plays the daily hand to its end, and shares the result twice."""
        rude, me, channel_id = self._rude, self._me, self._channel().id
        hand = await rude.run(me, channel_id, "racko daily")
        if game := hand and game_in(hand.ids):
            await rude.play_out(game)
        for _share in range(2):
            await rude.run(me, channel_id, "racko daily")
            await rude.tap(me, "daily:share")

    async def _daily_prompt(self):
        """A written answer is voted on, and is struck in the vote or else once it is posted."""
        rude, me, text, channel_id = self._rude, self._me, self._rude.new_text(), self._channel().id
        moderator = self._record.moderator
        await rude.run(me, channel_id, "rackare daily")
        for kind in ("prompt:hand", "prompt:undo"):
            await rude.tap(me, kind)
        await rude.send(await rude.tap(me, "prompt:write"), text)
        for _blank in range(2):
            if not rude.find(me, "prompt:play")[0]:
                await rude.tap(me, "prompt:pick")
        await rude.tap(me, "prompt:play")
        await rude.wait(DAY)
        ballot = await rude.run(moderator, channel_id, "rackare daily")
        lines = ballot.text.splitlines() if ballot else ()
        letter = next((line[1] for line in lines if marks_in(line) & marks_in(text)), None)
        await rude.tap(moderator, "prompt:vote", label=letter)
        if self._rng.random() < 0.7:
            await rude.wait(DAY)
        await rude.tap(moderator, "prompt:strike")
        _version, menu = rude.find(moderator, "prompt:strike:pick")
        if picked := _options_with(menu, text):
            await rude.tap(moderator, "prompt:strike:pick", picked=picked[:1])
            await rude.tap(moderator, self._rng.choice([DAILY_STRIKE, DAILY_BAR]))
        await rude.run(me, channel_id, "rackare daily")
        await rude.send(await rude.tap(me, "prompt:write"), rude.variant(text))

    async def _match(self):
        """The member plays one hand of Rack-O against a computer, and opens a rematch."""
        rude, me, channel_id = self._rude, self._me, self._channel("attic", "porch").id
        lobby = await rude.run(me, channel_id, "racko start", computers=1, hands_played=1)
        if game := lobby and lobby.is_public and game_in(lobby.ids):
            await rude.tap(me, "table:deal", game)
            await rude.play_out(game)
            await rude.tap(me, "table:rematch", game)

    async def _forgotten(self):
        """The member is barred and kicked, runs `forget-me`, and tries again now and in a day."""
        rude, me, text = self._rude, self._me, self._rude.new_text()
        game = await self._deal(await self._lobby(channel := self._channel(), pace="relaxed"))
        await self._write(game, text)
        await rude.play(game.id)
        await self._read(game)
        await self._strike(game, text, BAR)
        if self._rng.random() < 0.7:
            await rude.run(
                self._record.moderator, game.channel.id, "rackare kick", player=me.member
            )
        await rude.run(me, channel.id, "scores forget-me")
        await rude.tap(me, "scores:forget")
        await rude.tap(me, "table:cheer", game.id)
        await rude.tap(me, "table:join", game.id)
        await rude.run(me, channel.id, "racko daily")
        await rude.run(me, channel.id, "rackare daily")
        await rude.run(me, channel.id, "racko challenge", player=game.king.member)
        await rude.wait(DAY + MINUTE)
        await rude.tap(me, "table:join", game.id)
        await self._stop(game)
        await rude.run(me, game.channel.id, "rackare start", penalty=rude.new_text())
