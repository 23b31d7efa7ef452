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
        ("Who ate ___?", ["my homework!"], "Who ate my homework?"),
        ("I blame ___.", ['yelling "STOP!"'], 'I blame yelling "STOP!"'),
        ("Who likes ___?", ['yelling "STOP!"'], 'Who likes yelling "STOP"?'),
        ("Vad hände?", ["att ropa ”HEJ!”"], "Vad hände? Att ropa ”HEJ!”"),
        ('It says "___".', ["fog!"], 'It says "fog!"'),
        ("Who runs ___?", ["the U.N."], "Who runs the U.N.?"),
        ("Il dit : « ___ »", ["le fromage"], "Il dit : « Le fromage »"),
        ("Dijo: «___»", ["niebla"], "Dijo: «Niebla»"),
        ("Er rief: „___“", ["der Nebel"], "Er rief: „Der Nebel“"),
        ("¡___!", ["niebla"], "¡Niebla!"),
        ("Bring food, e.g. ___.", ["fog"], "Bring food, e.g. fog."),
        ("Ta med mat, t.ex. ___.", ["dimma"], "Ta med mat, t.ex. dimma."),
        ("Have you seen my ___?", ["a hamster"], "Have you seen my hamster?"),
        ("The ___ sat on her ___.", ["an owl", "your dad"], "The owl sat on her dad."),
        ("I gave her ___.", ["a hamster"], "I gave her a hamster."),
        ("I asked her ___.", ["a question"], "I asked her a question."),
        ("Plan A ___.", ["my mum"], "Plan A my mum."),
        ("MY ___!", ["a cat"], "MY cat!"),
        ("Jag såg min ___.", ["mina byxor"], "Jag såg mina byxor."),
        ("Har du sett mina ___?", ["en get"], "Har du sett min get?"),
        ("A ___ bit me.", ["an owl"], "An owl bit me."),
        ("Har du sett min ___?", ["en hamster"], "Har du sett min hamster?"),
        ("Min ___ rymde.", ["ett marsvin"], "Mitt marsvin rymde."),
        ("Jag har en ___.", ["ett marsvin"], "Jag har ett marsvin."),
        ("Have you seen my ___?", [], "Have you seen my ___?"),
    ],
)
def test_capitals_articles_and_closing_marks_are_put_right(prompt, answers, sentence):
    assert "".join(piece.text for piece in fill(Prompt(prompt), answers)) == sentence
