"""The rude member, and the single steps that the scenes are made of.

A step does nothing if its command or button is not on offer, as another member may have got in
the way.
"""

from functools import partial
from itertools import islice

from simcord.components import walk_components

from tests.everything import oracle
from tests.everything.client import kind_of
from tests.everything.filling import marks_in
from tests.everything.record import game_in
from tests.everything.restrictions import REMOVED

WRITE, PLAY = "table:form:write", "table:move:play"
MESSAGES_SEARCHED = 30
MOST_BLANKS = 3
TAPS_TO_FINISH = 100
VARIANTS = (
    str.upper,
    str.swapcase,
    "{}!".format,
    lambda text: text.replace(" ", "  - "),
    lambda text: text.replace("zq", "z.Q "),
)
"""Ways to change a text's case, spacing or punctuation."""


class Rude:
    def __init__(self, rng, member, members, record, secrets, check):
        self.member, self._members, self._rng = member, members, rng
        self._client, self._record = record.client, record
        self._secrets, self._check = secrets, check
        self._texts, self._forms_opened = [], set()

    # Texts

    def new_text(self):
        self._texts.append(self._members.filler.plain_text())
        return self._texts[-1]

    def variant(self, text):
        self._secrets.stop_tracing(*marks_in(text))
        return self._rng.choice(VARIANTS)(text)

    def any_text(self):
        """A new text, or one of the member's earlier ones, above all one that has been removed."""
        removed = [text for text in self._texts if marks_in(text) <= self._record.removed]
        earlier = self._rng.choice([removed, self._texts, [], []])
        return self.variant(self._rng.choice(earlier)) if earlier else self.new_text()

    # Steps, for any member

    async def _do(self, send):
        """Take a step and check it. Now and then, a random action follows."""
        record = await self._members.do(send)
        await self._check()
        # Random actions assume that every member is on the server.
        if self._record.restrictions.in_force != REMOVED and self._rng.random() < 0.04:
            await self._members.act()
            await self._check()
        return record

    async def wait(self, seconds):
        self._members.note(f"{seconds} s pass")
        await self._client.world.wait(seconds)
        await self._check()

    async def run(self, member, channel_id, name, **values):
        """Run a command, and return the message that answers it, if any."""
        client = self._client
        if not (client.sees(member, channel_id) and name in client.commands(member, channel_id)):
            return None
        record = await self._do(
            partial(self._members.send_command, member, channel_id, name, values)
        )
        return next((v for v in client.latest() if v.message.id == record.message_id), None)

    def find(self, member, kind, game="", label=None):
        """The newest message in which a member sees such a button or menu, and that control."""
        for version in islice(self._client.on_screen(), MESSAGES_SEARCHED):
            if member in version.viewers and self._client.sees(member, version.message.channel_id):
                for control in version.controls:
                    fits = game in control["custom_id"] and label in {None, control.get("label")}
                    if fits and f"{kind_of(control['custom_id'])}:".startswith(f"{kind}:"):
                        return version, control
        return None, None

    async def tap(self, member, kind, game="", *, label=None, picked=None):
        """Tap the newest button or menu of a kind, and return the record of that, if any."""
        version, control = self.find(member, kind, game, label)
        send = version and partial(self._members.send_tap, member, version.message, control)
        return send and await self._do(partial(send, picked=picked))

    async def send(self, opening, text):
        """Send a text in the form that a tap has opened, if it has."""
        if opening and opening.modal and self._client.sees(self.member, opening.channel_id):
            parts = walk_components(opening.modal["components"])
            values = {part["custom_id"]: text for part in parts if "custom_id" in part}
            await self._do(partial(self._members.send_form, opening, values))

    # Steps of the rude member

    async def open_form(self, game):
        return await self.tap(self.member, WRITE, game)

    async def fill_blanks(self, game):
        """Put dealt cards in the blanks that are left."""
        for _blank in range(MOST_BLANKS):
            if not self.find(self.member, PLAY, game)[0]:
                await self.tap(self.member, "table:move:pick", game)

    async def play(self, game):
        await self.fill_blanks(game)
        await self.tap(self.member, PLAY, game)

    async def play_out(self, game):
        """Tap a game's buttons as any member would, until it has ended."""
        for _tap in range(TAPS_TO_FINISH):
            if oracle.position(self._client.world, game):
                await self._members.play_on([self.member], game)
                await self._check()

    async def write_if_asked(self):
        """Write and play a card, once in each round in which the member's view offers that."""
        for version in islice(self._client.on_screen(), 3):
            offers = [c["custom_id"] for c in version.controls if kind_of(c["custom_id"]) == WRITE]
            if version.viewers == [self.member] and not self._forms_opened.issuperset(offers):
                self._forms_opened.update(offers)
                await self.send(await self.open_form(game := game_in(version.ids)), self.any_text())
                await self.play(game)
                return
