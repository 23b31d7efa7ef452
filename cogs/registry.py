"""The games that the bot hosts, and the features that add to their tables.

No other shared module names a game.
"""

from cogs.challenges.feature import CHALLENGES
from cogs.daily.feature import DAILY_HAND
from cogs.daily_prompt.feature import DAILY_PROMPT
from cogs.game_ui.base import AnyGameUI
from cogs.moderation.feature import MODERATION
from cogs.nights.feature import NIGHTS
from cogs.rackare.ui import RackareUI
from cogs.racko.ui import RackoUI
from cogs.table.features import Features

GAMES: list[type[AnyGameUI]] = [RackoUI, RackareUI]
FEATURES = Features([DAILY_HAND, DAILY_PROMPT, CHALLENGES, NIGHTS, MODERATION])
