import discord
import pytest

from tests.support.events import Events, link


@pytest.fixture
def events(world, troubles, monkeypatch):
    return Events(world, monkeypatch)


@pytest.fixture
def organiser(world, friends):
    return world.friend("Organiser", permissions=discord.Permissions(manage_events=True))


@pytest.fixture
async def event(events, friends):
    """A weekly event that starts in an hour, and in which Ada and Bo are interested."""
    event = await events.make()
    await event.interest(*friends[:2])
    return event


@pytest.fixture
async def night(event, organiser):
    """That event, linked to the channel for Rackare."""
    await link(organiser, event)
    return event
