"""Scheduled events as Discord documents them, or is reported to send them. simcord's never repeat.

- When a turn of a repeating event ends, the event is `SCHEDULED` again, with the next turn's time.
- A turn that has been moved starts at its new time, while the event goes on giving the old one.
- An event in a voice channel starts and ends only by hand.
- An event that is over is no longer listed.
- The interested come at most 100 a page, in the order of their ids.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from fnmatch import fnmatch

from discord import EntityType, EventStatus
from simcord.http import router

from tests.support.people import DAY, HOUR

WEEK = 7 * DAY
SCHEDULED, ACTIVE = EventStatus.scheduled.value, EventStatus.active.value


@dataclass
class Event:
    world: object
    stored: object
    starts: datetime
    """When the next turn, or the one that is on, really starts."""
    lasts: timedelta
    every: timedelta | None

    @property
    def id(self):
        return self.stored.id

    @property
    def changes_at(self):
        """When it starts or ends by itself, if it does."""
        if self.stored.channel_id or self.id not in self._listed:
            return None
        return self.starts if self.stored.status == SCHEDULED else self.starts + self.lasts

    @property
    def _listed(self):
        guild = self.world.env.backend.guilds.get(self.stored.guild_id)
        return guild.scheduled_events if guild else {}

    def edit(self, **changes):
        self.world.env.backend.edit_scheduled_event(self.stored.guild_id, self.id, changes)

    def go_on(self):
        """Start a turn, or end the one that is on."""
        if self.stored.status == SCHEDULED:
            self.edit(status=ACTIVE)
        elif self.every:
            self.starts = datetime.fromisoformat(self.stored.scheduled_start_time) + self.every
            self.edit(status=SCHEDULED, **_times(self.starts, self.lasts))
        else:
            self.edit(status=EventStatus.completed.value)
            del self._listed[self.id]

    async def go_on_by_hand(self):
        self.go_on()
        await self.world.env.settle()

    async def wait(self):
        """Wait until it next starts or ends."""
        await self.world.wait((self.changes_at - self.world.env.now()).total_seconds() + 1)

    def move_turn(self, seconds):
        self.starts += timedelta(seconds=seconds)

    async def interest(self, *friends):
        subscribe = self.world.env.backend.set_scheduled_event_subscription
        for friend in friends:
            subscribe(self.stored.guild_id, self.id, friend.id, subscribed=True)
        await self.world.env.settle()

    async def delete(self):
        self.world.env.backend.delete_scheduled_event(self.stored.guild_id, self.id)
        await self.world.env.settle()


def _times(starts, lasts):
    return {
        "scheduled_start_time": starts.isoformat(),
        "scheduled_end_time": (starts + lasts).isoformat(),
    }


class Events:
    """Takes over the starting and ending of a world's events."""

    def __init__(self, world, monkeypatch):
        self._world, self._events, dispatch = world, [], router.dispatch
        world.env.backend.next_scheduled_event_deadline = self._next_change
        world.env.backend.activate_due_scheduled_events = self._change_due

        def paging(backend, method, path, **options):
            reply = dispatch(backend, method, path, **options)
            is_interested = fnmatch(path, "/guilds/*/scheduled-events/*/users")
            return _page(reply, options["params"]) if is_interested else reply

        monkeypatch.setattr(router, "dispatch", paging)

    async def make(
        self, name="Friday night", *, after=HOUR, lasts=3 * HOUR, every=WEEK, voice=None
    ):
        world = self._world
        starts, lasts = world.env.now() + timedelta(seconds=after), timedelta(seconds=lasts)
        stored = world.env.backend.create_scheduled_event(
            world.guild.id,
            name=name,
            entity_type=(EntityType.voice if voice else EntityType.external).value,
            channel_id=voice and voice.id,
            entity_metadata=None if voice else {"location": "here"},
            **_times(starts, lasts),
        )
        self._events.append(Event(world, stored, starts, lasts, every and timedelta(seconds=every)))
        await world.env.settle()
        return self._events[-1]

    def _next_change(self):
        return min(filter(None, (event.changes_at for event in self._events)), default=None)

    def _change_due(self):
        for event in self._events:
            while event.changes_at and event.changes_at <= self._world.env.now():
                event.go_on()


def _page(interested, params):
    assert 1 <= params["limit"] <= 100
    by_id = {int(each["user"]["id"]): each for each in interested}
    page = [by_id[each] for each in sorted(by_id) if each > int(params.get("after", 0))]
    if not params.get("with_member"):
        page = [{key: each[key] for key in each.keys() - {"member"}} for each in page]
    return page[: params["limit"]]


async def link(organiser, event, game="rackare", channel=None, **options):
    return await organiser.slash(f"{game} night", channel, event=str(event.id), **options)


def mentions(world, channel=None):
    """The messages with which nights have called people to a lobby."""
    return [screen for screen in world.screens(channel) if "Game night!" in screen]


def lobbies(world, channel=None):
    return [screen for screen in world.screens(channel) if "· game night" in screen]
