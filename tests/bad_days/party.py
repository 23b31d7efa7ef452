"""Players who move at random, and keep their own account of what the bot should show."""

import re
from contextlib import suppress

from bot.games.rackare.phases import BEGIN_SECONDS, RESULT_SECONDS, SENTENCE_SECONDS
from tests.bad_days.position import FLOOR_SECONDS, Position
from tests.bad_days.seen import (
    board,
    boards,
    deadline,
    dm_reminders,
    dm_views,
    games_stored,
    mentions,
    showing,
    time_left,
    views,
)
from tests.support.players import rack

RETRY_SECONDS = 11 * 60
"""Longer than the bot's longest wait between two tries."""
CALL_SECONDS = 12
SLACK_SECONDS = 2
READING_SECONDS = 2 * SENTENCE_SECONDS
"""How long the bot takes to read three sentences for a King who has not begun."""


class Party:
    """One game's players. `expected` and the clock's bounds follow from their own moves alone."""

    def __init__(self, world, troubles, rng, game, pace):
        self.world, self.troubles, self.rng, self.game, self.pace = world, troubles, rng, game, pace
        self.friends = world.friends(rng.choice([2, 3] if game == "racko" else [3, 3, 4]))
        self.in_channel = [friend for friend in self.friends if rng.random() < 0.4]
        self.story = []
        """What has happened, to be shown with a failure."""
        self.position = None
        """Where the game stands, or None from the move that ends a wait until the next is seen."""
        self.expected, self.may_end, self.over = [], False, False
        self.least = self.most = 0
        """The bounds of the time that is left until somebody misses a deadline."""
        self.dismissed = set()
        """Who has dismissed their view. The bot cannot know, and only reminds them."""
        self.favourites = {}
        """For each round, the letter and the sentence that all pick or vote for."""
        self.fresh_since, self.fresh_views = 0, set()
        """Views are of this wait if they are newer than the one id, or among the others."""
        self.unread_votes = False
        """Whether a vote may be known to the ballot alone, and so be lost with it."""

    def note(self, event):
        self.story.append(f"{self.world.env.now():%d %H:%M:%S} {event}")

    async def start(self):
        if self.game == "racko":
            await self.world.start("racko", self.friends, pace=self.pace)
        else:
            options = {"mode": self.game, "pace": self.pace, "points_target": 2}
            await self.world.start("rackare", self.friends, **options)
        first = Position.shown(self.world, self.friends)
        self.expected, self.least = [first], first.seconds(self.pace)
        self.most = self.least
        await self.check(patient=False)

    # Time

    async def wait(self, seconds, *, stopped=False):
        """Let time pass. Unless the clock is sure to be `stopped`, it may have run."""
        await self.world.wait(seconds)
        self.least -= 0 if stopped else seconds

    def reads_itself(self, position):
        """Whether this wait ends by itself, as the bot reads for a King who does not begin."""
        return self.pace == "live" and position.phase == "read"

    def _after(self, position, mover):
        names = tuple(each.name for each in self.friends)
        return position.after(mover, names, by_vote=self.game == "democracy")

    def _expect(self, positions):
        """Expect one of these positions, or that which follows a reading by the bot."""
        self.expected = positions
        if self.reads_itself(first := positions[0]):
            self.expected = [first, *self._after(first, *first.awaited)]

    def set_clock(self, seconds):
        """Note what is left of the present wait. A reading cannot be missed: the next wait can."""
        self.least = self.most = seconds
        if self.reads_itself(self.expected[0]):
            self.most = self.expected[1].seconds(self.pace)
            self.least += self.most

    def allow_floor(self, *, surely):
        """Note that the clock has started again, or may have."""
        self.most = max(self.most, FLOOR_SECONDS[self.pace])
        if surely:
            self.least = max(self.least, FLOOR_SECONDS[self.pace])

    # Moves

    def movers(self):
        return [f for f in self.friends if self.position and f.name in self.position.awaited]

    def _view(self, friend):
        """The player's newest view that is known to be of this wait."""
        fresh = [s for s in views(friend) if s.id in self.fresh_views or s.id > self.fresh_since]
        return fresh[-1] if fresh else None

    async def _send_click(self, friend, screen, label):
        self.note(f"{friend.name} taps {label} on {screen.id}")
        friend.send_click(screen, label)
        await self.world.env.settle()

    async def _tap(self, friend, wanted):
        """Tap a button whose label fits the pattern, if the player's view has one."""
        view = self._view(friend)
        labels = [label for label in view.moves if re.fullmatch(wanted, label)] if view else []
        if labels:
            await self._send_click(friend, view, self.rng.choice(labels))
        return bool(labels)

    async def open_view(self, friend):
        """Tap **My cards**: on the board, or for those who play by DM, on a reminder."""
        offers = mentions(friend, self.troubles) or boards(self.world)
        if friend not in self.in_channel:
            offers = dm_reminders(friend, self.troubles) or offers
        if offers:
            await self._send_click(friend, offers[-1], "My cards")
            if views(friend):
                self.dismissed.discard(friend)

    async def move(self, friend, *, channel_open=True):
        """Do a player's part, as far as what they see allows. Returns whether it is done."""
        if self.position.phase == "vote":
            done = channel_open and await self._vote(friend)
        else:
            view = self._view(friend)
            if not channel_open and (view is None or view.ephemeral):
                return False
            prefers = channel_open and friend in self.in_channel and self.rng.random() < 0.5
            if view is None or prefers:
                await self.open_view(friend)
            done = await self._play(friend)
        if done:
            self._moved(friend)
        return done

    async def _play(self, friend):
        match self.position.phase:
            case "turn":
                await self._tap(friend, r"Draw|Take \d+")
                return await self._tap(friend, self._slot(friend))
            case "play":
                for _card in range(3):
                    if await self._tap(friend, "Play"):
                        return True
                    await self._tap(friend, r"\d")
                return await self._tap(friend, "Play")
            case "read":
                return await self._tap(friend, "Read all")
        return await self._tap(friend, self.favourites[self.position.round][0])

    def _slot(self, friend):
        """The label of the card that the one in hand should replace."""
        view = self._view(friend)
        if not (held := view and re.search(r"You (?:drew|took) (\d+)", view.text)):
            return r"\d+"
        highest = int(re.search(r"1 to (\d+)", view.text)[1])
        return str(rack(view)[(int(held[1]) - 1) * 10 // highest])

    async def _vote(self, friend):
        ballots = [screen for screen in boards(self.world) if "Vote for" in screen]
        if ballots:
            self.note(f"{friend.name} votes on {ballots[-1].id}")
            self.unread_votes = True
            await friend.react(ballots[-1], self.favourites[self.position.round][0])
        return bool(ballots)

    def _moved(self, friend):
        before, least = self.position, self.least
        self._expect(self._after(before, friend.name))
        if len(before.awaited) > 1:
            [self.position] = self.expected
            return
        self.position = None
        self.set_clock(self.expected[0].seconds(self.pace))
        if self.reads_itself(before):  # The bot may have finished before the King's tap.
            self.least = min(self.least, least)
        self.may_end = before.phase in {"pick", "vote"}

    async def forfeit(self):
        """End a game of Rack-O: all but one leave."""
        for friend in self.friends[1:]:
            self.note(f"{friend.name} leaves")
            answer = None
            while answer is None:  # The question of a forfeit can be lost on its way.
                answer = self.world.answer(
                    await friend.member.slash(self.world.channel, "racko leave")
                )
            if "Leave" in answer.enabled:
                await friend.member.click(answer.message, label="Leave")
        self.position, self.expected, self.may_end = None, [], True

    # The rules

    async def _eventually(self, check, seconds):
        """Wait until the check passes. A failure is told as it first was, and as it ended."""
        try:
            return check()
        except AssertionError as error:
            first = error
        waited = 0
        while waited < seconds:
            step = min(1 + waited // 4, 10)
            await self.wait(step)
            waited += step
            with suppress(AssertionError):
                return check()
        try:
            return check()
        except AssertionError as error:
            raise error from first

    async def check(self, *, patient):
        """Check the three rules. Only after failed requests does the bot get time to retry."""
        seconds = RETRY_SECONDS if patient else CALL_SECONDS
        if self.expected and self.reads_itself(self.expected[0]):
            seconds += READING_SECONDS
        await self._eventually(self._check_board, seconds + RESULT_SECONDS)
        if not self.over:
            await self._eventually(self._check_players, seconds)
        await self._eventually(self._check_delivery, seconds)
        if not self.over and self.reads_itself(self.position):  # It may have begun meanwhile.
            await self._eventually(self._check_players, seconds)

    def _check_board(self):
        """Rule 1: the game is where the moves have put it, with the time that it should have."""
        if self.may_end and showing(self.world, "final standings"):
            self.over = True
            return
        shown = Position.shown(self.world, self.friends)
        assert shown in self.expected, f"expected one of {self.expected}, and saw {shown}"
        left = time_left(self.world)
        least, most = self.least, self.most
        if self.reads_itself(shown):
            least, most = 0, BEGIN_SECONDS
        assert least - SLACK_SECONDS <= left <= most + SLACK_SECONDS, (
            f"{left} s left, which is not between {least} and {most}"
        )
        if shown.phase in {"pick", "vote"} and shown.round not in self.favourites:
            lettered = re.findall(r"^([A-C]) (.*)$", board(self.world).text, re.MULTILINE)
            self.favourites[shown.round] = self.rng.choice(lettered)
        self.position, self.may_end, self.unread_votes = shown, False, False
        self._expect([shown])

    def _check_players(self):
        """Rule 2: everyone who is awaited has a view that is up to date, or a reminder."""
        self._check_board()
        screen = board(self.world)
        heading = (
            f"hand {self.position.round}"
            if self.game == "racko"
            else f"Round {self.position.round}"
        )
        self.fresh_since, self.fresh_views = self.world.env.backend.snowflake(), set()
        for friend in self.movers():
            if self.position.phase == "vote":
                assert len(screen.reactions) == len(self.friends) - 1, "the ballot lacks a letter"
                continue
            if friend in self.dismissed:
                continue
            usable = [view for view in views(friend) if view.enabled]
            fresh = [s for s in usable if heading in s and deadline(s) == deadline(screen)]
            self.fresh_views.update(view.id for view in fresh)
            reminded = mentions(friend, self.troubles) or dm_reminders(friend, self.troubles)
            assert fresh or reminded, f"{friend.name} is not reminded, and has {views(friend)}"

    def _check_delivery(self):
        """Rule 3: one board or the standings, and each result once, with the right winner."""
        world = self.world
        assert len(boards(world)) == (not self.over), boards(world)
        assert len(showing(world, "final standings")) == self.over
        assert games_stored(world) == (not self.over)
        finished = len(self.favourites) if self.over else self.position.round - 1
        for number in range(1, finished + 1):
            words = f"wins hand {number}" if self.game == "racko" else f"won round {number}"
            results = showing(world, words)
            assert len(results) == 1, f"{words}: {results}"
            if self.game != "racko":
                assert self.favourites[number][1] in results[0], "another sentence won"
        for friend in self.friends:
            assert len(dm_views(friend)) <= (not self.over), f"{friend.name}: {dm_views(friend)}"
