"""The games that the bot hosts. No other shared module names one."""

from cogs.rackare.ui import RackareUI
from cogs.racko.ui import RackoUI
from cogs.table.game_ui import AnyGameUI

GAMES: list[type[AnyGameUI]] = [RackoUI, RackareUI]
