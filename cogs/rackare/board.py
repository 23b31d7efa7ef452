"""What the whole table sees of Rackare."""

from discord import ButtonStyle

from bot.delivery.ballots import LETTERS
from bot.delivery.page import Block, Gap, Row, Text, rows
from bot.games.rackare import Options
from bot.i18n import _, ngettext
from bot.rules.rackare.terms import Mode, Phase, Verb
from bot.rules.rackare.views import PublicView, RoundResult
from cogs.rackare.sentences import letter, sentence
from cogs.table.face import Board
from cogs.table.scene import Scene


def board(scene: Scene[Options], view: PublicView) -> Board:
    # Nothing above the sentences changes during a vote, so none can shift off its reaction.
    blocks: list[Block] = [Text(_("## Rackare! · round {number}").format(number=view.round))]
    if view.sentences:
        voting = view.phase is Phase.VOTE
        blocks += [
            Text(line, reaction=LETTERS[place] if voting else None)
            for place, line in enumerate(lettered(view))
        ]
    else:
        blocks.append(Text(f"### {sentence(view.prompt)}"))
    blocks += [
        Gap(),
        Text(_("👑 {name} is King").format(name=scene.name(view.king))),
        Text(status(scene, view)),
        Text(f"-# {scene.scores(view.points)} · {goal(view.variant.points_target)}"),
        *kings_buttons(scene, view),
    ]
    anchored = view.phase in {Phase.READ, Phase.JUDGE}
    return Board(blocks, anchored=anchored, ballot=view.takes_votes)


def goal(points: int) -> str:
    return ngettext("first to {points} point", "first to {points} points", points).format(
        points=points
    )


def lettered(view: PublicView) -> list[str]:
    return [
        f"`{letter(place)}` {sentence(view.prompt, answers)}"
        for place, answers in enumerate(view.sentences)
    ]


def status(scene: Scene[Options], view: PublicView) -> str:
    """What is going on, and who is holding it up."""
    match view.phase:
        case Phase.READ:
            text = _("The King is reading: {read} of {count}")
            return scene.timed(text.format(read=len(view.sentences), count=view.plays))
        case Phase.JUDGE if view.variant.mode is Mode.DEMOCRACY:
            text = _("The vote settled nothing. The King picks among {letters}")
            return scene.timed(text.format(letters=", ".join(map(letter, view.candidates))))
        case Phase.JUDGE:
            return scene.timed(_("The King is picking the funniest"))
        case Phase.VOTE if not scene.awaited:
            return _("All have voted. Counting in a moment.")
        case Phase.VOTE:
            if view.kingless:
                call = _("No word from the King, so you vote: tap a letter under the sentences.")
            else:
                call = _("Vote for the funniest: tap its letter under the sentences.")
            return f"{call}\n{scene.waiting()}"
    return scene.waiting()


def kings_buttons(scene: Scene[Options], view: PublicView) -> list[Row]:
    read, style = len(view.sentences), ButtonStyle.success
    if view.phase is Phase.READ:
        return rows(
            scene.move(_("Next"), Verb.READ, read + 1, style=style),
            scene.move(_("Read all"), Verb.READ_ALL),
        )
    if view.phase is Phase.JUDGE:
        picks = (scene.move(letter(at), Verb.CHOOSE, at, style=style) for at in view.candidates)
        return rows(*picks)
    return []


def _verdict(scene: Scene[Options], result: RoundResult) -> str:
    text = (
        _("{names} won round {number} by lot") if result.by_lot else _("{names} won round {number}")
    )
    return text.format(names=f"**{scene.names(result.winners)}**", number=result.number)


def recap(scene: Scene[Options], result: RoundResult) -> list[Block]:
    if not result.winners:
        return []
    sentences = [Text(sentence(result.prompt, answers)) for answers in result.winners.values()]
    return [*sentences, Text(f"-# 🏅 {_verdict(scene, result)}")]


def last_result(scene: Scene[Options], view: PublicView) -> str | None:
    if not view.history:
        return None
    result = view.history[-1]
    if not result.winners:
        text = _("-# Too few played in round {number}, so the cards went back.")
        return text.format(number=result.number)
    sentences = " / ".join(sentence(result.prompt, answers) for answers in result.winners.values())
    return f"-# {_verdict(scene, result)}: {sentences}"
