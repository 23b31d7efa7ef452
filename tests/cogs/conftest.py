import pytest

from tests.support.decks import MANAGER
from tests.support.forms import MODERATOR


@pytest.fixture
def friends(world):
    """Ada is King first."""
    return world.friends(3)


@pytest.fixture
def mod(world, friends):
    return world.friend("Mod", permissions=MODERATOR)


@pytest.fixture
def admin(world, friends):
    """A manager, whose account is newer than the friends' and so is not King first."""
    return world.friend("Admin", permissions=MANAGER)
