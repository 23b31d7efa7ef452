import pytest

from tests.support.decks import MANAGER


@pytest.fixture
def friends(world):
    return world.friends(3)


@pytest.fixture
def admin(world, friends):
    """A manager, whose account is newer than the friends' and so is not King first."""
    return world.friend("Admin", permissions=MANAGER)
