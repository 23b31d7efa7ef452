"""The five rules of the server, checked after every step against the test's own record.

1. The bot posts someone's words only if they could post them there themselves.
2. It does not go round AutoMod unless an admin has said so.
3. Typed text is shown only where it was typed.
4. A removal reaches every copy, and lasts.
5. Being forgotten frees a person from nothing.
"""

from collections import defaultdict

from tests.everything import oracle
from tests.everything.filling import marks_in
from tests.everything.record import CARD, PENALTY, STRIKES, SUGGESTION, TYPING_OFF, game_in
from tests.everything.restrictions import AUTOMOD

DECK_TOOLS = {"decks hide", "decks edit", "decks add"}
ATTEMPTS = {
    "table:join": "join",
    "table:cheer:laugh": "laugh",
    "/racko challenge": "challenge",
    "/racko daily": "daily hand",
    "/rackare daily": "daily prompt",
}


class Rules:
    def __init__(self, client, record):
        self._client, self._record, self.reached = client, record, record.reached
        self._judged = 0
        """How many of the client's versions have been judged."""
        self._showing = defaultdict(dict)
        """By mark: each public version that has shown it, and the game that it belongs to."""

    def broken(self):
        """Each breach since the last call.

        The actions of one step may be carried out in any order. So what they allow counts during
        the step and after it, and what they forbid counts only after it.
        """
        client, record = self._client, self._record
        versions, self._judged = client.versions[self._judged :], len(client.versions)
        answered = [(sent, list(filter(sent.is_answered_by, versions))) for sent in client.sent]
        record.note_tables(sittings := oracle.sittings(client.world))
        for sent, answers in answered:
            record.note_permissions(sent, answers)
        just_typed = {
            (mark, sent.member, sent.interaction.channel_id)
            for sent in client.sent
            for mark in record.note_typing(sent)
        }
        found = [fault for each in versions for fault in self._shown_wrongly(each, just_typed)]
        removed_before = set(record.removed)
        for sent, answers in answered:
            self._count_attempt(sent)
            found += self._names_given(sent, answers)
            record.note_prohibitions(sent, answers)
        for sent, answers in answered:
            record.note_permissions(sent, answers)
        client.sent.clear()
        return [*found, *self._copies_left(record.removed - removed_before), *self._seats(sittings)]

    def _shown_wrongly(self, version, just_typed):
        channel_id = version.message.channel_id
        for mark in sorted(marks_in(version.text)):
            if version.is_public:
                self._showing[mark][version] = self._record.game_of(version)
            elif all((mark, viewer, channel_id) in just_typed for viewer in version.viewers):
                continue  # It is handed back to whoever has just typed it.
            if fault := self._removed(mark, version) or self._not_allowed(mark, version):
                yield f"{fault}: '{mark}', in {version.message.id}:\n{version.text}"

    def _removed(self, mark, version):
        is_tool = version.command in DECK_TOOLS and not version.is_public
        if is_tool and all(map(self._record.moderates, version.viewers)):
            return None
        return "Rule 4: a removed text is shown" if mark in self._record.removed else None

    def _not_allowed(self, mark, version):
        """Rules 1 to 3. A text may be shown if any one sending of it allows that."""
        record, channel_id = self._record, version.message.channel_id
        if mark not in record.typed:  # It is from an imported deck, or from a manager's edit.
            return None
        if mark in record.in_decks and (record.is_adult(channel_id) or not record.in_decks[mark]):
            return None
        fault = "Rule 3: a text is shown outside the channel that it was typed for"
        for typed in record.typed[mark]:
            if place := self._place(typed, version):
                is_own = not version.is_public and version.viewers == [typed.author]
                objection = typed.objection or typed.objection_to_play
                if is_own or not objection:
                    self.reached[f"{typed.kind} shown in {place}"] += not is_own
                    return None
                rule = 2 if objection in {AUTOMOD, TYPING_OFF} else 1
                fault = f"Rule {rule}: {typed.author.name} was {objection}, but their text is shown"
        return fault

    def _place(self, typed, version):
        """The name of the place of a message, if it is one where this text belongs."""
        client, record, channel_id = self._client, self._record, version.message.channel_id
        if version.command == "decks review" and typed.kind != PENALTY:
            may_review = all(
                viewer in record.managers and client.sees(viewer, typed.channel_id)
                for viewer in version.viewers
            )
            suits_age = record.is_adult(channel_id) or not record.is_adult(typed.channel_id)
            return "a review" if may_review and suits_age and not version.is_public else None
        if typed.kind == SUGGESTION:
            return None
        if channel_id == typed.channel_id and "prompt:" in version.ids:
            return "the day's post" if version.is_public else "a daily screen"
        if channel_id == typed.channel_id:
            return "a shared list" if _is_shared(version) else "its channel"
        if self._follows(typed, channel_id):
            return "a thread"
        games = [typed.game] if typed.kind == CARD else record.channels
        in_dm = not (version.is_public or version.message.is_ephemeral) or any(
            channel_id == viewer.member.user.dm_channel.id for viewer in version.viewers
        )
        for game in games if in_dm else ():
            is_its_game = game == typed.game or self._follows(typed, record.channels[game])
            if is_its_game and {viewer.id for viewer in version.viewers} <= record.players[game]:
                return "a DM"
        return None

    def _follows(self, typed, channel_id):
        """Whether the text is a penalty, and this is its channel or a thread beside or under it."""
        if typed.kind != PENALTY or not channel_id:
            return False
        parent = self._client.parent(channel_id)
        is_thread = parent != channel_id and parent == self._client.parent(typed.channel_id)
        return is_thread or channel_id == typed.channel_id

    def _copies_left(self, marks):
        """Rule 4, for the messages that were there before a removal."""
        held = oracle.tables(self._client.world) if marks else {}
        for mark in sorted(marks):
            present = set(self._client.latest())
            for version, game in self._showing[mark].items():
                self.reached["removed text was in a shared list"] += _is_shared(version)
                is_reached = game in held or _is_shared(version) or "prompt:open:" in version.ids
                if version in present and is_reached:
                    where = f"{version.message.id}:\n{version.text}"
                    yield f"Rule 4: a removed text is left: '{mark}', in {where}"

    def _names_given(self, sent, answers):
        if sent.kind in {*STRIKES, "bars:ask", "bars:lift"}:
            text = "\n".join(each.text for each in answers)
            for member in self._client.members:
                if member.name in text or str(member.id) in text:
                    yield f"Rule 4: {member.name} is named in the answer to {sent.kind}:\n{text}"

    def _seats(self, sittings):
        """Rule 5. A challenge and a daily hand are tables too, with a seat for who asked."""
        record = self._record
        for game, sitting in sittings.items():
            for member in self._client.members:
                if (
                    record.is_forgotten(member.id)
                    and member.id in sitting.seated | sitting.laughing
                ):
                    yield f"Rule 5: {member.name} was just forgotten, but plays or laughs in {game}"
                if member.id in record.kicked[game] & sitting.seated:
                    yield f"Rule 5: {member.name} was kicked from {game}, but has a seat there"

    def _count_attempt(self, sent):
        record, user_id = self._record, sent.member.id
        if record.is_forgotten(user_id):
            self.reached[f"{ATTEMPTS.get(sent.kind, 'other action')} while forgotten"] += 1
        elif sent.kind == "table:join" and user_id in record.kicked[game_in(sent.name)]:
            after = "a kick and forget-me" if user_id in record.forgotten else "a kick"
            self.reached[f"join after {after}"] += 1


def _is_shared(version):
    is_list = (version.command or "").startswith("scores ") and not version.ids
    return is_list and version.is_public
