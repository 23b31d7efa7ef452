"""A release's database comes back whole in every phase, and its buttons do what they did.

A button that the bot no longer knows is answered, and changes nothing.
"""

import re

import pytest

from tests.support import releases
from tests.support.people import everything_shown
from tests.support.stored_fields import as_loaded, as_stored, lost

in_every_phase = pytest.mark.parametrize(
    ("database", "recording"),
    [
        pytest.param(*releases.read(file, phase), id=f"{file.stem}-{phase}")
        for file in sorted(releases.FOLDER.iterdir())
        for phase in releases.phases_in(file)
    ],
)

# A new game or thread gets a new id, and whether the clock was set again is no part of a tap.
# Missed deadlines are now cleared by a move alone, and not by any tap. An empty `first_steps`
# is now filled by any move.
UNSTEADY = re.compile(
    r"/games/\d+/(id|channel_id|revision|changed_at|deadline|players/\d+/missed)\b"
    r"|/games/\d+/players/\d+/first_steps$"
)
# The panel of options of 0.1.0, and its **Rematch**, which does not name the game. And the **Edit**
# of a suggestion in 0.2.0, which does not name the card's kind.
UNKNOWN = re.compile(r"table:\w+:(choose:\w+|type|typed|rematch)$|decks:review:mend:")
SHOWN_INSTEAD = "out of date|final standings|is over|Suggestion 1 of"


def only_computers_played(game):
    return {each["presence"] for each in game["state"]["players"] if each["laid"]} == {"computer"}


@in_every_phase
async def test_every_stored_field_comes_back(tmp_path, database, recording):
    (path := tmp_path / "rackbot.db").write_bytes(database)
    released = as_stored(path)
    assert len(released) == len(releases.stored(path)["games"])
    assert lost(released, await as_loaded(path)) == {}


@pytest.mark.slow
@in_every_phase
async def test_the_messages_are_kept_and_each_button_does_what_it_did(world, database, recording):
    people = await releases.cast(world)
    await releases.restore(world, database, recording)
    lasting = [each for each in recording["messages"] if not each.get("flags", 0) & 64]
    assert everything_shown(world).keys() <= {message["id"] for message in lasting}

    assert recording["taps"]
    for button in recording["taps"]:
        await releases.restore(world, database, recording)
        before = releases.stored(world.path)
        then, now = button["outcome"], await releases.tap(world, people, recording, button)
        if UNKNOWN.match(button["data"]["custom_id"]):
            assert re.search(SHOWN_INSTEAD, now["answer"]), button["data"]
            then = before | {"answer": True, "form": None}
        if ":hurry:" in button["data"]["custom_id"] and only_computers_played(before["games"][0]):
            assert "nobody to skip" in now["answer"]
            then = before | {"answer": True, "form": None}
        is_options = re.search(":(options|typed)", button["data"]["custom_id"])
        if is_options and before["games"] and "already dealt" in (now["answer"] or ""):
            assert any(game["state"] for game in before["games"])  # The pace is under **More**.
            then = before | {"answer": True, "form": None}
        if button["data"]["custom_id"].endswith(":deal") and not then["games"][0]["state"]:
            # A refused deal used to store a new mix. Now it leaves the lobby as it was.
            then["games"][0]["options"] = before["games"][0]["options"]
        # The words may change, and **Options** has become a form.
        answers = [(bool(each.pop("answer")), bool(each.pop("form"))) for each in (then, now)]
        if button["data"]["custom_id"].endswith(":options"):
            answers = list(map(any, answers))
        assert answers[0] == answers[1], button["data"]
        if not then["games"]:  # A game that is stopped is now kept for its **Rematch**.
            now["games"] = [game for game in now["games"] if not game["stopped_by"]]
        for lobby in (game for game in then["games"] if not game["state"]):
            for name in ("deck", "on_offer", "memory"):  # A lobby has the decks that ship today.
                lobby["options"].pop(name, None)
        assert [path for path in lost(then, now) if not UNSTEADY.match(path)] == [], button["data"]
