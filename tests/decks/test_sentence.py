import pytest

from bot.decks.model import Prompt
from bot.decks.sentence import fill


@pytest.mark.parametrize(
    ("prompt", "answers", "sentence"),
    [
        ("I blame ___.", ["the fog"], "I blame the fog."),
        ("___ did it.", ["the fog"], "The fog did it."),
        ("Who? ___!", ["älgen"], "Who? Älgen!"),
        ("I blame ___.", ["Örebro"], "I blame Örebro."),
        ("___ did it.", ["eBay"], "eBay did it."),
        ('He said: "___."', ["fog"], 'He said: "Fog."'),
        ("And then... ___.", ["fog"], "And then... fog."),
        ("Today: ___.", ["fog"], "Today: fog."),
        ("I blame ___.", ["the U.N."], "I blame the U.N."),
        ("I blame ___.", ["fog!"], "I blame fog!"),
        ("Whose fault is it?", ["the fog"], "Whose fault is it? The fog."),
        ("Name two.", ["fog", "hail!"], "Name two. Fog. Hail!"),
        ("___, then ___. ___.", ["fog", "hail", "frogs"], "Fog, then hail. Frogs."),
        ("___, then ___.", ["fog"], "Fog, then ___."),
    ],
)
def test_capitals_and_full_stops_are_put_right(prompt, answers, sentence):
    assert "".join(piece.text for piece in fill(Prompt(prompt), answers)) == sentence
