"""The test's own record of who has typed what and where, and of what moderators have decided.

It is kept from what the members send and from the bot's answers. Texts are known by their marks.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from simcord.enums import InteractionType

from tests.everything.attention import GAME_ID
from tests.everything.filling import marks_in
from tests.everything.restrictions import AUTOMOD
from tests.support.people import DAY, MINUTE

CARD, PENALTY, SUGGESTION = "card", "penalty", "suggestion"
STRIKE, BAR = "table:strike:confirm", "table:strike:bar"
REMOVE, HIDE = "scores:strike:sentence", "/decks hide"
DAILY_STRIKE, DAILY_BAR = "prompt:strike:confirm", "prompt:strike:bar"
STRIKES = {STRIKE, BAR, DAILY_STRIKE, DAILY_BAR}
REMOVALS = {*STRIKES, REMOVE, HIDE}
BAR_SECONDS, FORGOTTEN_SECONDS = 30 * DAY - MINUTE, DAY - MINUTE
"""Each is a minute short, so that nothing is judged just as it runs out."""
BARRED, TYPING_OFF = "barred", "told that typing is off"
DONE = ("Done.", "Klart.")


def game_in(custom_ids):
    return next(iter(re.findall(f"table:({GAME_ID})", custom_ids)), None)


def daily_in(channel_id):
    """What stands for a game's id in the record of a channel's daily prompt."""
    return f"daily {channel_id}"


@dataclass(eq=False)
class Typed:
    """One sending of a text. A text that is typed again has several."""

    kind: str
    author: object
    channel_id: int
    """The channel that it is for. That is its game's, even if it was typed in a DM."""
    game: str | None
    objection: str | None
    """Why it may not be shown to anybody else, such as that its author was muted."""
    objection_to_play: str | None = None
    """The same, for when **Play** was tapped on a card."""
    is_played: bool = False


class Record:
    def __init__(self, client, restrictions, managers, moderator):
        self.client, self.restrictions = client, restrictions
        self.managers, self.moderator = managers, moderator
        self.typed = defaultdict(list)
        self.in_decks = {}
        """Each mark that a manager has added or approved, and whether it is for adults only."""
        self.removed = set()
        self.write_ins = None
        """What a manager has chosen, if any has."""
        self.barred, self.forgotten = {}, {}
        """By user id: until when."""
        self.channels, self.players, self.kicked = {}, defaultdict(set), defaultdict(set)
        """By game: its channel, the users who have had a seat, and those who have been kicked."""
        self.reached = Counter()
        """How often each situation that a rule is about has come up."""
        self._struck_in = set()
        """Each game and user id of an author who has been struck in that game."""
        self._games_by_channel = {}

    def is_adult(self, channel_id):
        return self.client.world.age_restricted.get(self.client.parent(channel_id), False)

    def is_forgotten(self, user_id):
        return self.forgotten.get(user_id, 0) > self.client.world.env.now().timestamp()

    def note_tables(self, sittings):
        for game, sitting in sittings.items():
            self.channels[game] = sitting.channel_id
            self._games_by_channel[sitting.channel_id] = game
            self.players[game] |= sitting.seated
            self.kicked[game] |= sitting.kicked  # This finds the kicks that the table voted for.

    def game_of(self, version):
        """The game that a message belongs to. A round's result may have no button that names it."""
        return game_in(version.ids) or self._games_by_channel.get(version.message.channel_id)

    def _tapped_marks(self, sent):
        """The marks in the message that was tapped, as it was while it had that button."""
        versions = reversed(self.client.versions)
        return marks_in(next(v for v in versions if sent.name in v.ids.split()).text)

    # Typing

    def note_typing(self, sent):
        """Note the texts that a member has sent, and return their marks."""
        marks = marks_in(" ".join(each for each in sent.values.values() if isinstance(each, str)))
        game, is_form = game_in(sent.name), sent.interaction.type == InteractionType.MODAL_SUBMIT
        if sent.kind == "table:move:write" and is_form:
            self._note_texts(CARD, sent, marks, game)
        elif sent.kind == "prompt:written":
            self._note_texts(CARD, sent, marks, daily_in(sent.interaction.channel_id))
        elif "penalty" in sent.values:
            self._note_texts(PENALTY, sent, marks_in(sent.values["penalty"]), game)
        elif sent.kind == "thread:rackare":  # It sends the options again that its message quotes.
            marks = self._tapped_marks(sent) & self.typed.keys()  # Not the name of a deck.
            self._note_texts(PENALTY, sent, marks, None)
        elif _adds_cards(sent):
            self._note_texts(SUGGESTION, sent, marks, None)
        elif sent.kind == "table:move:play":
            self._note_play(sent, game)
        elif sent.kind == "prompt:play":
            self._note_play(sent, daily_in(sent.interaction.channel_id))
        return marks

    def _note_texts(self, kind, sent, marks, game):
        channel_id = self.channels.get(game, sent.interaction.channel_id)
        objection = self._objection(kind, sent, channel_id, game)
        for mark in marks:
            self.typed[mark].append(Typed(kind, sent.member, channel_id, game, objection))
            if objection:
                self.reached[f"typed while {objection}"] += 1
                self.reached[f"{kind} that may not be shown"] += 1
            if objection and not sent.interaction.guild_id:
                self.reached["typed in a DM, and may not be shown"] += 1
            if mark in self.removed:
                self.reached["removed text typed again"] += 1

    def _note_play(self, sent, game):
        """A card that has once been played rightly may be read out, whatever happens next."""
        for typed in (each for sendings in self.typed.values() for each in sendings):
            is_theirs = (typed.kind, typed.author, typed.game) == (CARD, sent.member, game)
            if is_theirs and not (typed.is_played or typed.objection):
                typed.objection_to_play = self._objection(CARD, sent, typed.channel_id, game)
                typed.is_played = not typed.objection_to_play
                self.reached["Play on a card that may not be shown"] += not typed.is_played

    def _objection(self, kind, sent, channel_id, game):
        user_id = sent.member.id
        if restriction := self.restrictions.against_posting(sent.member, channel_id, sent.time):
            return restriction
        if self.barred.get(user_id, 0) > sent.time or (game, user_id) in self._struck_in:
            return BARRED
        if kind == SUGGESTION or self.write_ins:  # A suggestion is never posted as it is.
            return None
        if self.write_ins is False:
            return TYPING_OFF
        return AUTOMOD if self.restrictions.in_force == AUTOMOD else None

    # Decisions

    def note_permissions(self, sent, answers):
        """Note what a manager or a moderator has allowed."""
        is_manager, channel_id = sent.member in self.managers, sent.interaction.channel_id
        if _choice_of_write_ins(sent, answers) is True:
            self.write_ins = True
        if sent.kind == "bars:lift" and is_manager:
            self.barred.clear()
            self._struck_in.clear()
        elif sent.kind == HIDE and sent.values.get("undo") and self.moderates(sent.member):
            self.removed -= marks_in("".join(each.text for each in answers))
        elif _adds_cards(sent) and is_manager:
            for mark in marks_in(sent.values.get("card") or sent.values.get("cards", "")):
                self._put_in_deck(mark, adult=self.is_adult(channel_id))
        elif sent.kind == "decks:review:approve":
            receipts = (line for each in answers for line in each.lines if line.startswith("✅"))
            for mark in marks_in("".join(receipts)) & self.typed.keys():
                adult = all(self.is_adult(each.channel_id) for each in self.typed[mark])
                self._put_in_deck(mark, adult=adult)

    def moderates(self, member):
        return member is self.moderator or member in self.managers

    def _put_in_deck(self, mark, *, adult):
        self.in_decks[mark] = adult and self.in_decks.get(mark, True)
        self.removed.discard(mark)
        self.reached["adult card put in a deck"] += adult

    def note_prohibitions(self, sent, answers):
        """Note what has been removed or forbidden, and who has been forgotten."""
        is_accepted = sent.interaction.response_kind in {"update", "deferred_update"}
        text = "\n".join(each.text for each in answers)
        if _choice_of_write_ins(sent, answers) is False:
            self.write_ins = False
        if sent.kind in STRIKES and is_accepted:
            self._note_strike(sent)
        elif sent.kind == REMOVE and is_accepted:
            self._remove(REMOVE, self._written(self._tapped_marks(sent), None))
        elif sent.kind == HIDE and "undo:True" in text:
            self._remove(HIDE, marks_in(text))
        elif sent.kind == "scores:forget" and is_accepted:
            self.forgotten[sent.member.id] = sent.time + FORGOTTEN_SECONDS
        elif sent.kind.endswith(" kick") and sent.member is self.moderator and text in DONE:
            game = self._games_by_channel[sent.interaction.channel_id]
            self.kicked[game].add(sent.values["player"].id)

    def _written(self, marks, game):
        """Those of a sentence's marks that were written for it. The others were dealt."""
        return {
            mark
            for mark in marks
            for each in self.typed.get(mark, ())
            if each.kind != SUGGESTION
            and (mark not in self.in_decks or (game and each.game == game))
        }

    def _note_strike(self, sent):
        game = game_in(sent.name) or daily_in(sent.interaction.channel_id)
        marks = self._written(self._tapped_marks(sent), game)
        self._remove(sent.kind, marks)
        sendings = (each for mark in marks for each in self.typed[mark] if not each.objection)
        authors = {each.author.id for each in sendings if each.kind != SUGGESTION}
        if len(authors) == 1:  # Of two who have typed the same, it is not known whose this was.
            [author] = authors
            if sent.kind in {STRIKE, BAR}:  # At the daily prompt that lasts only until midnight.
                self._struck_in.add((game, author))
            if sent.kind in {BAR, DAILY_BAR}:
                self.barred[author] = sent.time + BAR_SECONDS

    def _remove(self, way, marks):
        self.removed |= marks
        self.reached[f"removed by {way}"] += bool(marks)


def _adds_cards(sent):
    return sent.kind.startswith(("/decks add", "decks:add"))


def _choice_of_write_ins(sent, answers):
    """What a manager has just chosen, or None. A refusal does not show the settings."""
    if not any("settings:write_ins" in each.ids for each in answers):
        return None
    if sent.kind == "settings:write_ins":
        return (
            sent.values[sent.name] == ["on"] if sent.interaction.response_kind == "update" else None
        )
    return sent.values.get("write_ins") if sent.kind == "/settings" else None
