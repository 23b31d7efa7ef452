"""A card that is not from the deck goes through a round as any other does."""

from bot.games.rackare import plays
from bot.games.rackare.types import Card, Source, Verb
from tests.support.rackare_rules import Party, deck


def test_a_written_card_is_read_wins_and_costs_no_card_from_the_hand():
    party = Party(3, cards=deck(pick=2))
    written, hand = Card(10_000, "my own words", Source.WRITTEN), party.hand(1)
    party.state = plays.fill_blank(party.state, 1, written)
    party.move(1, Verb.PICK, hand[0])
    party.move(1, Verb.PLAY, written.id, hand[0])
    party.read()

    sentence = ("my own words", f"answer {hand[0]}")
    public = party.game.public(party.state)
    assert public.sentences[party.letter(1)] == sentence
    assert "WRITTEN" not in repr(public)

    party.move(0, Verb.CHOOSE, party.letter(1))
    assert [(won.seat, won.answers) for won in party.game.winning_plays(party.state)] == [
        (1, sentence)
    ]
    assert party.hand(1)[0] not in hand
    assert party.hand(1)[1:] == hand[1:]
    assert party.state.answers.position == 3 * 7 + 3
