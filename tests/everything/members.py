"""What the members do: commands, taps, forms, chat and waiting, in time or late, once or twice."""

import asyncio
from functools import partial

from tests.everything.attention import Attention, pick
from tests.everything.client import kind_of
from tests.everything.filling import Filler
from tests.support.people import DAY, HOUR, MINUTE

WAITS = {4: 12, 10: 12, 25: 12, 70: 4, 130: 4, 16 * MINUTE: 2, 5 * HOUR: 0.5}
"""Seconds, and the weight of a wait that long."""
WAITS |= {DAY: 0.5, 3 * DAY: 0.3}


class Members:
    def __init__(self, rng, client, restart):
        self._rng, self._client, self._restart = rng, client, restart
        self._world, self.filler = client.world, Filler(rng, client)
        self.story = []
        """What has been done, a line for each action."""
        self.sent = []
        """The interactions that have not been checked for an answer yet."""
        self._open_forms, self._tapped, self._attention = [], {}, Attention(rng, client)
        self.tried = self._attention.tried

    def note(self, event):
        self.story.append(f"{self._world.env.now():%d %H:%M:%S} {event}")

    async def act(self):
        """Do one thing, or two at once, and let the bot answer."""
        self._attention.next_action()
        if not (send := self._tapping(self._attention.follow_up()) or await self._choose()):
            return
        sends = [send]
        if self._rng.random() < 0.12:
            sends.append(self._rng.choice([send, self._choose_tap(idleness=0) or send]))
        await self._send(*sends)

    async def play_on(self, members, game):
        """Have one of these members tap something in the messages of one game."""
        if send := self._tapping(self._attention.tap(members, game, idleness=0)):
            await self._send(send)

    @property
    def keep_to_a_game(self):
        return bool(self._attention.game)

    async def do(self, send):
        """Take one given action. A form that it opens is not filled in, but is in its record."""
        record = send()
        self.sent.append(record)
        await self._world.env.settle()
        await self._world.wait(0.3)
        return record

    async def _send(self, *sends):
        """Send each before the one before it has been answered, and fill in any form that opens."""
        records = []
        for send in sends:
            for _turn in range(self._rng.choice([0, 3, 10, 30]) if records else 0):
                await asyncio.sleep(0)
            records.append(send())
        if len(sends) > 1:
            self.story[-1] += " (without waiting)"
        await self._world.env.settle()
        records = list(filter(None, records))
        self.sent += records
        for record in records:
            custom_id = self._tapped.pop(record.id, None)
            if custom_id and record.response_kind == "update":
                self._attention.note_edit(custom_id)
            if record.modal and self._rng.random() < 0.8:
                await self._send(*[self._form(record)] * self._rng.choice([1] * 9 + [2]))
            elif record.modal:
                self._open_forms.append(record)
        await self._world.wait(self._rng.choice([0.1, 0.3, 1.2]))

    async def _choose(self):
        """A function that sends the next action, or None if there is nothing to send."""
        taps, commands = (150, 14) if self._attention.game else (25, 60)
        choices = {self._tap: taps, self._command: commands, self._stale_tap: 8, self._chat: 2}
        choices |= {self._late_form: 2, self._wait: 5, self._restart_bot: 0.8}
        return await pick(self._rng, choices)()

    def _tapping(self, tap):
        return tap and partial(self.send_tap, *tap)

    def _choose_tap(self, idleness):
        attention = self._attention
        return self._tapping(attention.tap(self._client.members, attention.game, idleness))

    async def _tap(self):
        """Tap something. If nothing is inviting, wait a little instead."""
        if not (send := self._choose_tap(idleness=0.2)):
            self._attention.note_idleness()
            await self._wait(10)
        return send

    async def _stale_tap(self):
        """Tap a recent version of a message, or any version of one that is still there."""
        recent = self._client.versions[-self._rng.choice([10, 40]) :]
        if self._rng.random() < 0.4:
            recent = [each for each in self._client.versions if self._client.exists(each.message)]
        if not (usable := [each for each in recent if each.controls and each.viewers]):
            return None
        version = self._rng.choice(usable)
        member = self._rng.choice(version.viewers)
        control = self._rng.choice(version.controls)
        return partial(self.send_tap, member, version.message, control, "late ")

    def send_tap(self, member, message, control, late="", picked=None):
        self._attention.note_tap(member, control)
        custom_id, label = control["custom_id"], control.get("label")
        picked = picked or (control["type"] and self.filler.control(control))
        self.note(f"{member.name} {late}taps {label or picked!r} ({custom_id}) on {message.id}")
        if control["type"] is None:  # A reaction.
            self._attention.note_edit(custom_id)
            return self._client.react(member, message, label)
        record = self._client.tap(member, message, control, picked)
        self._tapped[record.id] = custom_id
        return record

    def _place(self, member):
        """Any channel, but during a game mostly where the member last saw something happen."""
        seen = (each for each in reversed(self._client.versions) if member in each.viewers)
        stays = self._rng.random() < (0.8 if self._attention.game else 0.3)
        if stays and (last := next(seen, None)):
            return last.message.channel_id
        return self._rng.choice(self._client.places(member)).id

    async def _command(self):
        """The first member, who has the most rights, runs about half of the commands."""
        member = self._rng.choice(self._client.members[: self._rng.choice([1, None, None])])
        channel_id = self._place(member)
        if not (offered := self._client.commands(member, channel_id)):
            return None
        name = self._attention.command(offered)
        values, share = {}, self._rng.choice([0.25, 0.6])
        for option in offered[name].get("options", ()):
            if option.get("required") or self._rng.random() < share:
                values[option["name"]] = self.filler.option(option)
                if option.get("autocomplete") and self._rng.random() < 0.85:
                    await self._autocomplete(member, channel_id, name, values, option["name"])
        return partial(self.send_command, member, channel_id, name, values)

    def send_command(self, member, channel_id, name, values):
        self.tried[f"/{name}"] += 1
        shown = {key: getattr(value, "name", value) for key, value in values.items()}
        self.note(f"{member.name} runs /{name} in {channel_id} with {shown!s:.300}")
        return self._client.run(member, channel_id, name, values)

    async def _autocomplete(self, member, channel_id, name, values, option):
        """Type a letter, and put one of the bot's suggestions in `values` if it has any."""
        typed = values | {option: self._rng.choice("aeq")}
        self.note(f"{member.name} types {typed[option]!r} in {option} of /{name}")
        self.sent.append(record := self._client.run(member, channel_id, name, typed, typing=option))
        await self._world.env.settle()
        if record.autocomplete_choices:
            values[option] = self._rng.choice(record.autocomplete_choices)["value"]

    def _form(self, opening, late=""):
        return partial(self.send_form, opening, self.filler.form(opening.modal), late)

    def send_form(self, opening, values, late=""):
        member, form_id = self._world.people[opening.user_id], opening.modal["custom_id"]
        self.tried[f"form {kind_of(form_id)}"] += 1
        self.note(f"{member.name} {late}sends the form {form_id} with {values!s:.300}")
        return self._client.submit(member, opening, values)

    async def _late_form(self):
        return self._form(self._open_forms.pop(), "late ") if self._open_forms else None

    async def _chat(self):
        """Say a few things in a channel or to the bot, or mention it."""
        member = self._rng.choice(self._client.members)
        channel_id, mention = self._place(member), f"<@{self._world.env.backend.bot_user.id}>"
        texts = self._rng.choice([["ha"], ["ha"] * 6, [mention]])

        def send():
            self.note(f"{member.name} says {texts} in {channel_id}")
            for text in texts:
                self._client.say(member, channel_id, text)

        return send

    async def _wait(self, seconds=None):
        seconds = seconds or pick(self._rng, WAITS)
        self.note(f"{seconds} s pass")
        await self._world.wait(seconds)

    async def _restart_bot(self):
        self.note("the bot restarts")
        await self._restart()
