"""What must hold of a game that has been played out. Each check yields what is wrong."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from benchmarks.players.daily import DailyPlayers
from benchmarks.players.party import STANDINGS, Party, is_view
from bot.backups.copies import Copies
from bot.store import copying
from bot.store.errors import StoreError
from bot.ui.replies import TOKEN_SECONDS
from cogs.daily_prompt.posting import BLOCKED_SECONDS
from tests.support.fake_discord.model import Json, Message

LATE_SECONDS = 10
"""A post that has been due for longer than this has been forgotten."""
LOOKUP_FAILED = "Discord did not tell me whether you can write"


def scores(party: Party, exported: Sequence[Json]) -> Iterator[str]:
    """The game is on record once, with the points that its players counted."""
    points = party.points()
    counted = {str(user.id): points[user] for user in party.users}
    stored = [
        {player["user_id"]: player["total_points"] for player in result["players"]}
        for result in exported
        if result["channel_id"] == str(party.channel.id)
    ]
    if stored != [counted]:
        yield f"the players counted {counted}, and the record has {stored}"


def channel(party: Party) -> Iterator[str]:
    """It holds one result for each hand or round, the standings, and nothing else."""
    texts, points = [message.text for message in party.public()], party.points()
    wanted = [*party.recaps(), STANDINGS]
    if len(texts) != len(wanted) or any(
        sum(words in text for text in texts) != 1 for words in wanted
    ):
        yield f"the {party.place} should have {wanted}, and has {texts}"
    if standings := party.showing(STANDINGS):
        for user in party.users:
            if f"{user.name} **{points[user]}**" not in standings.text:
                yield f"the standings do not give {user.name} {points[user]}"


def views(party: Party) -> Iterator[str]:
    """Each player has one view, which names the winner, and earlier ones are put away once."""
    points = party.points()
    winner = max(party.users, key=lambda user: points[user])
    for user in party.users:
        texts = Counter(
            message.text
            for message in party.private(user)
            if not (
                is_stray(message) or _is_ephemeral_reply(message) or has_expired(party, message)
            )
        )
        live = [text for text in texts if not text.endswith(" is over.")]
        crowned = len(live) == 1 and winner.name in live[0].partition("🏆")[2]
        if not crowned or max(texts.values()) > 1:
            yield f"{user.name} is left with {list(texts.elements())}"


def laughs(party: Party) -> Iterator[str]:
    """A round's result has the laugh that was shown as taken."""
    for number in party.laughed:
        result = party.showing(f"won round {number}")
        if not (result and "😂" in result.text):
            yield f"the laugh in round {number} is not in its result"


def day_post(daily: DailyPlayers, due_at: float | None) -> Iterator[str]:
    """The channel has one post. With none, the bot must mean to try again, at `due_at`."""
    count = len(daily.posts())
    is_retried = due_at is not None and -LATE_SECONDS <= due_at - time.time() <= BLOCKED_SECONDS
    if count > 1 or not (count or is_retried):
        yield f"the channel has {count} posts"


def backup(database: Path) -> Iterator[str]:
    """There is a daily backup, and it is whole."""
    if not (copies := Copies(database).daily()):
        yield "there is none"
    for copy in copies:
        try:
            copying.check(copy)
        except StoreError as error:
            yield str(error)


def is_stray(message: Message) -> bool:
    """A follow-up has no nonce, so one whose reply was lost is beyond the bot's reach."""
    return message.is_follow_up and is_view(message)


def has_expired(party: Party, message: Message) -> bool:
    """An ephemeral view is beyond reach, too, once its player has not tapped for a token's life."""
    taps = party.answered[message.viewer] if message.viewer else []
    return any(
        last <= message.written < following and following - last > TOKEN_SECONDS
        for last, following in pairwise(taps)
    )


def _is_ephemeral_reply(message: Message) -> bool:
    """The answer to one tap: a refusal, or the standings of a game that had just ended."""
    is_refusal = message.content or LOOKUP_FAILED in message.text
    return bool(message.viewer and (is_refusal or STANDINGS in message.text))
