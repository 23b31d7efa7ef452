"""Rackare's words, options and layouts, gathered as a `GameUI`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from bot.decks.library import DeckLibrary
from bot.games.rackare.game import Rackare
from bot.games.rackare.match import RATED_POINTS, RATED_ROUNDS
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
        "Each round has a prompt and a King. The crown passes on every round.\n"
        "1. Everyone but the King fills the prompt's blanks from their seven cards, "
        "or taps **Write** and makes one up, usually three times a game.\n"
        "2. The King reads the sentences out. Nobody knows whose is whose.\n"
        "3. The King picks the funniest, or in a democracy everyone votes. "
        "Its author gets a point.\n\n"
        "The first to the target, usually ten, is a real little rackare. "
        "So is the leader after the last round, if one is set.\n"
        "### At any time\n"
        "- Tap **😂** at a sentence, even if you are only watching. Laughs give no points.\n"
        "- **Last round** ends the game after this round, if most agree.\n"
        "- **Trade** a point to swap any of your cards.\n"
        "- **Confess** that you do not understand some cards. You get new ones, "
        "and the table is told.\n"
        "- `/rackare haiku` ends it with poems of three cards, if most agree. The best wins.\n"
        "### Pro rules\n"
        "If everyone is a pro, a few prompts carry a symbol. **Double** is worth two points. "
        "**Swap** has everyone change a card. The winner of a **Penalty** suffers it."
    )
    accent = 0x4C8DD6
    start_help = N_("Open a table for Rackare!")
    view_command = "hand"
    nudge = N_("Rackare! is waiting for you in {channel}.")
    presets = options.PRESETS
    commands = COMMANDS
    retype_label = N_("Write")
    text_moves = {Verb.WRITE: writing.FIELD}
    proposals = {
        HAIKU: N_(
            "{name} has had enough, and calls for a haiku. The best poem would win the game."
        ),
        LAST_ROUND: N_("{name} wants this round to be the last. The leader then wins."),
    }
    endings = (
        WayToStop(
            LAST_ROUND,
            N_("Last round"),
            N_("**Last round** ends the game after this round, with a normal result."),
        ),
    )
    cheer_receipt = N_("😂 Got it. Laughs are secret until the pick.")
    cheer_too_late = N_("Too late to laugh at that one. The next reading takes laughs too.")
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

    def nudge_text(self, view: PublicView) -> str:
        if view.phase is Phase.READ and not view.sentences:
            return _("👑 The cards are in. Your turn to read them out, in {channel}.")
        if view.phase is Phase.JUDGE:
            return _("👑 Your turn to pick the funniest, in {channel}.")
        return super().nudge_text(view)

    def refusals(self) -> Mapping[StrEnum, str]:
        return {
            Reason.KING_DOES_NOT_PLAY: _("The King plays no cards this round. Wait to read."),
            Reason.KING_ONLY: _("That button is the King's. The crown comes round."),
            Reason.TOO_FEW_PROMPTS: _(
                "A game needs {count} prompts, and these decks have fewer. Add one to `decks`."
            ).format(count=FEWEST_PROMPTS),
            Reason.TOO_FEW_ANSWERS: _(
                "Each hand needs {count} answers, and these decks cannot supply that many. "
                "Start a game with more `decks`."
            ).format(count=ANSWERS_A_HAND),
            Reason.ANSWERS_ON_TABLE: _(
                "The cards for your hand are still on the table. Join when this round is over."
            ),
            Reason.NO_POINT_TO_TRADE: _(
                "A trade costs a point, and you have none. Win a round first."
            ),
            Reason.ALREADY_CONFESSED: _("One confession a round. Save the rest for the next."),
            Reason.CARD_IS_LAID: _("That card is on the table. Pick among the others."),
            Reason.HAIKU_UNDER_WAY: _("A haiku has been called already. Pace yourself."),
            Reason.ALREADY_WON: _(
                "The game is won, and only poetry is left. Wait for the rematch."
            ),
            Reason.ALREADY_LAST: _("This is the last round already. Make it count."),
            Reason.ALREADY_SKIPPED: _("One skip a round. This prompt will have to do."),
            Reason.TOO_LATE_TO_SKIP: _("Somebody has played already, so this prompt stays."),
            Reason.NO_WRITE_INS_LEFT: _(
                "You have no cards left to write in this game. Play one from your hand."
            ),
            Reason.AUDIENCE_FULL: _(
                "{count} spectators have laughed this round, which is my limit. Try the next."
            ).format(count=MOST_LAUGHERS),
        }

    def describe(self, params: Mapping[str, Any]) -> list[str]:
        judge = _("everyone votes") if params["mode"] == Mode.DEMOCRACY else _("the King judges")
        extras = {
            "pro": _("pro rules"),
            "haiku": _("haiku finale"),
            "won_by_haiku": _("won by haiku"),
        }
        on = (label for name, label in extras.items() if params[name])
        goal = board.goal(params["points_target"], params.get("rounds"), pro=params["pro"])
        return [goal, judge, *on]

    def why_unrated(self, params: Mapping[str, Any]) -> str:
        if params["points_target"] < RATED_POINTS:
            return _("-# Unrated: the target was under {count} points.").format(count=RATED_POINTS)
        if params["won_by_haiku"] and params["rounds_played"] < RATED_ROUNDS:
            text = _("-# Unrated: a haiku settled it before {count} rounds were won.")
            return text.format(count=RATED_ROUNDS)
        return _("-# Unrated: it had fewer than {count} rounds.").format(count=RATED_POINTS)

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
