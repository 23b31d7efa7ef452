"""A player's private view of Rackare."""

from discord import ButtonStyle

from bot.decks.sentence import capitalise
from bot.delivery.page import Block, Gap, Row, Text, rows
from bot.games.rackare import Options
from bot.i18n import _, ngettext
from bot.rules.rackare.terms import Phase, Verb
from bot.rules.rackare.views import SeatView
from bot.text import escape
from cogs.rackare.board import kings_buttons, lettered
from cogs.rackare.sentences import letter, sentence
from cogs.table.scene import Scene


def private(scene: Scene[Options], view: SeatView) -> list[Block]:
    public = view.public
    points = public.points[view.seat]
    heading = ngettext(
        "-# Rackare! round {number} · 👑 {king} · you have {points} point",
        "-# Rackare! round {number} · 👑 {king} · you have {points} points",
        points,
    )
    blocks: list[Block] = [
        Text(heading.format(number=public.round, king=scene.name(public.king), points=points))
    ]
    if public.phase is Phase.PLAY and view.writes:
        return blocks + _writing(scene, view)
    if public.phase in {Phase.READ, Phase.JUDGE} and view.seat == public.king:
        return blocks + _judging(scene, view)
    return [*blocks, _draft(view), Text(_watching(scene, view)), Gap(), *_cards(view)]


def _draft(view: SeatView) -> Text:
    """The prompt, with this player's cards in its blanks."""
    text = sentence(view.public.prompt, [card.text for card in view.picks])
    return Text(f"> {text}" if view.picks else f"### {text}")


def _cards(view: SeatView) -> list[Text]:
    lines = [Text(_("**Your cards**"))]
    for number, card in enumerate(view.hand, start=1):
        tick = " ✓" if card in view.picks else ""
        lines.append(Text(f"`{number}` {escape(capitalise(card.text))}{tick}"))
    return lines


def _writing(scene: Scene[Options], view: SeatView) -> list[Block]:
    missing = view.public.prompt.pick - len(view.picks)
    if view.laid:
        hint = _("Played. **Undo** takes it back until the reading starts.")
    elif missing:
        text = ngettext("Tap the number of {count} card", "Tap {count} numbers, in order", missing)
        hint = scene.timed(text.format(count=missing))
    else:
        hint = scene.timed(_("Happy with that? Tap **Play**"))
    numbers = [
        scene.move(
            str(number),
            Verb.PICK,
            card.id,
            style=ButtonStyle.primary if card in view.picks else ButtonStyle.secondary,
            enabled=not view.laid and card not in view.picks,
        )
        for number, card in enumerate(view.hand, start=1)
    ]
    picks = (card.id for card in view.picks)
    ready = not missing and not view.laid
    actions = (
        scene.move(_("Play"), Verb.PLAY, *picks, style=ButtonStyle.success, enabled=ready),
        scene.move(_("Undo"), Verb.UNDO, enabled=bool(view.picks)),
    )
    return [
        _draft(view),
        Gap(),
        *_cards(view),
        Text(hint),
        Row(tuple(numbers[:4])),
        Row(tuple(numbers[4:])),
        *rows(*actions),
    ]


def _judging(scene: Scene[Options], view: SeatView) -> list[Block]:
    public = view.public
    if public.phase is Phase.READ:
        hint = _("You are King. **Next** shows the table one more sentence: {read} of {count}")
        hint = hint.format(read=len(public.sentences), count=public.plays)
    else:
        hint = _("You are King. Tap the letter of the funniest on the board")
    # Too many sentences for one message are left to the board, which can take several.
    sentences = Text("\n".join(lettered(public)), spare=True) if public.sentences else _draft(view)
    return [sentences, Gap(), Text(scene.timed(hint)), *kings_buttons(scene, public)]


def _watching(scene: Scene[Options], view: SeatView) -> str:
    if view.public.phase is Phase.PLAY:
        return _("You are King this round. Look stern while the others play.")
    if view.public.phase is not Phase.VOTE or not view.may_vote:
        return _("The sentences are on the board.")
    if view.own_letter is None:
        return _("Vote on the board: tap a letter under the sentences.")
    if view.vote == view.own_letter:
        text = _("⚠️ **{letter}** is your own, so that vote will not count. Pick another.")
    else:
        text = _("Yours is **{letter}**. Vote for another on the board.")
    return text.format(letter=letter(view.own_letter))
