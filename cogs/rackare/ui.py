"""Rackare's implementation of `GameUI`: its user-facing text, options and layouts."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from bot.decks.library import DeckLibrary
from bot.games.rackare.game import Rackare
from bot.games.rackare.match import RATED_POINTS, RATED_ROUNDS, RATED_ROUNDS_BEFORE_HAIKU
from bot.games.rackare.types import (
    ANSWERS_A_HAND,
    FEWEST_PROMPTS,
    HAIKU,
    LAST_ROUND,
    MOST_LAUGHERS,
    Mode,
    Options,
    Phase,
    Reason,
    Verb,
)
from bot.games.rackare.views import PublicView, RoundResult, SeatView
from bot.i18n import N_, _, ngettext
from cogs.channel_context import ChannelContext
from cogs.game_ui.base import GameUI, WayToStop
from cogs.rackare import board, hand, lobby, mixing, options, results, watching, writing
from cogs.rackare.commands import COMMANDS


class RackareUI(GameUI[Options, PublicView, SeatView]):
    game: Rackare
    title = "Rackare!"
    tagline = N_("The funniest answer wins")
    pitch = N_("Fill the blanks with your cards. The funniest sentence gets the point.")
    rules = N_(
        "## Rackare!\n"
        "Each round has a prompt, which is a sentence with blanks, and a new King.\n"
        "1. Everyone but the King fills the blanks from their seven cards. Or tap **Write** "
        "and make up a card, usually three times a game.\n"
        "2. The King shows the answers. Nobody knows who played what.\n"
        "3. The King picks the funniest, or everyone votes. Whoever played it gets a point.\n"
        "\n"
        "The first to ten points usually wins, and is a real little rackare (Swedish for "
        "rascal). If the game has a last round, the leader wins after it.\n"
        "### You can also\n"
        "- Tap **😂** at an answer, even if you are only watching. Laughs give no points.\n"
        "- **Trade** a point to swap any of your cards.\n"
        "- **Confess** that you do not understand some cards. You get new ones, and everyone "
        "is told.\n"
        "- Leave or end the game, under **More**.\n"
        "- Use `/rackare haiku` to end with poems of three cards, if most agree. The best "
        "poem wins.\n"
        "### Pro rules\n"
        "If everyone agrees, a few prompts have a symbol. **Double** is worth two points. "
        "With **Swap**, everyone changes a card. With **Penalty**, the winner has to do the "
        "penalty."
    )
    accent = 0x4C8DD6
    start_help = N_("Open a table for Rackare!")
    view_command = "hand"
    reminder = N_("Rackare! is waiting for you in {channel}.")
    presets = options.PRESETS
    commands = COMMANDS
    retype_label = N_("Write")
    text_moves = {Verb.WRITE: writing.FIELD}
    proposals = {
        HAIKU: N_(
            "{name} wants to end with a haiku, a short poem. The best poem would win the game."
        ),
        LAST_ROUND: N_(
            "{name} wants this round to be the last. Then whoever has the most points wins."
        ),
    }
    endings = (
        WayToStop(
            LAST_ROUND,
            N_("Last round"),
            N_("play this round to its end. Then whoever has the most points wins."),
        ),
    )
    cheer_receipt = N_("😂 Got it. A laugh is not a vote, and is secret until the result.")
    cheer_too_late = N_("Too late to laugh at that one. You can laugh again next round.")
    to_spectators = N_(
        "You can still watch and laugh along: tap **😂** at a sentence, or react when all vote."
    )
    relaxed_tip = N_("-# Never online together? `/rackare daily` takes one minute a day.")
    statistics = {
        "rounds_won": N_("Rounds won"),
        "haikus_won": N_("Haikus won"),
        "penalties": N_("Penalties"),
        "confessions": N_("Confessions"),
    }
    demo_verbs = {Verb.PLAY: 0, Verb.PICK: 0, Verb.SWAP: 0, Verb.READ_ALL: 0, Verb.CHOOSE: 10}
    uses_reactions = True

    summary = staticmethod(lobby.summary)
    length = staticmethod(lobby.length)
    question = staticmethod(lobby.question)
    recap = staticmethod(results.recap)
    last_result = staticmethod(watching.last_result)
    highlights = staticmethod(results.highlights)
    private = staticmethod(hand.private)
    text_field = staticmethod(writing.field)
    clean_text = staticmethod(writing.clean)
    board = staticmethod(board.board)

    def __init__(self, library: DeckLibrary) -> None:
        super().__init__(library)
        self.game = Rackare(library.versions)
        self.options = options.declare(library)

    async def prepare(self, options: Options, context: ChannelContext) -> Options:
        return await mixing.mix_decks(self.library, self.game, options, context)

    def finished_rounds(self, view: PublicView) -> Mapping[int, RoundResult]:
        return {result.number: result for result in view.history}

    def reminder_text(self, view: PublicView) -> str:
        if view.phase is Phase.READ and not view.sentences:
            return _("👑 The answers are in. Your turn to show them, in {channel}.")
        if view.phase is Phase.JUDGE:
            return _("👑 Your turn to pick the funniest, in {channel}.")
        return super().reminder_text(view)

    def refusals(self) -> Mapping[StrEnum, str]:
        return {
            Reason.KING_DOES_NOT_PLAY: _(
                "The King plays no cards this round. Wait for the others' answers."
            ),
            Reason.KING_ONLY: _("Only the King can do that. Everyone gets a turn as King."),
            Reason.TOO_FEW_PROMPTS: _(
                "A game needs {count} prompts, and these decks have fewer. Add one to `decks`."
            ).format(count=FEWEST_PROMPTS),
            Reason.TOO_FEW_ANSWERS: _(
                "Each player needs {count} answers, and these decks have too few. Start a "
                "game with more `decks`."
            ).format(count=ANSWERS_A_HAND),
            Reason.ANSWERS_ON_TABLE: _(
                "There are no free cards for you just now. Join when this round is over."
            ),
            Reason.NO_POINT_TO_TRADE: _(
                "A trade costs a point, and you have none. Win a round first."
            ),
            Reason.ALREADY_CONFESSED: _("You can confess only once a round."),
            Reason.CARD_IS_LAID: _("You have played that card. Pick another."),
            Reason.HAIKU_UNDER_WAY: _("There is already going to be a haiku."),
            Reason.ALREADY_WON: _(
                "The game has a winner, and only the poems are left. Wait for the next game."
            ),
            Reason.ALREADY_LAST: _("This is the last round already."),
            Reason.ALREADY_SKIPPED: _("You can skip only one prompt a round."),
            Reason.TOO_LATE_TO_SKIP: _("Somebody has played already, so this prompt stays."),
            Reason.NO_WRITE_INS_LEFT: _(
                "You have no cards left to write in this game. Play one from your hand."
            ),
            Reason.AUDIENCE_FULL: _(
                "{count} people have laughed this round, which is my limit. Try the next."
            ).format(count=MOST_LAUGHERS),
        }

    def describe(self, params: Mapping[str, Any]) -> list[str]:
        judge = (
            _("everyone votes")
            if params["mode"] == Mode.DEMOCRACY
            else _("the King picks the winner")
        )
        extras = {
            "pro": _("pro rules"),
            "haiku": _("poems after the win"),
            "won_by_haiku": _("won by haiku"),
        }
        on = (label for name, label in extras.items() if params[name])
        goal = board.goal(params["points_target"], params.get("rounds"), pro=params["pro"])
        return [goal, judge, *on]

    def why_unrated(self, params: Mapping[str, Any]) -> str:
        if params["points_target"] < RATED_POINTS:
            return _("-# Unrated: only games to {count} points or more change ratings.").format(
                count=RATED_POINTS
            )
        if params["won_by_haiku"] and params["rounds_played"] < RATED_ROUNDS_BEFORE_HAIKU:
            text = _("-# Unrated: a haiku decided it before {count} rounds were won.")
            return text.format(count=RATED_ROUNDS_BEFORE_HAIKU)
        return _("-# Unrated: it had fewer than {count} rounds.").format(count=RATED_ROUNDS)

    def winners_line(self, count: int) -> str:
        return ngettext(
            "**{names}** wins, and is a real little rackare.",
            "**{names}** share the win. Each is a real little rackare.",
            count,
        )

    def demos(self, last_user_id: int) -> Mapping[str, Options]:
        return {
            label: Options(mode=mode, points_target=3, king=last_user_id)
            for label, mode in ((self.title, Mode.KING), (_("Rackare! by vote"), Mode.DEMOCRACY))
        }
