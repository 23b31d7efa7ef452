"""However a game ends, its score stands, and leaving comes to the same as falling silent."""

from itertools import product

import pytest

from bot.errors import RefusalError
from bot.games.rackare.types import LAST_ROUND, Mode, Phase, Verb
from bot.games.types import Ballot, Move
from bot.scores.career import rated_places
from bot.tables import deadlines, endings, pausing, play
from bot.tables.absence import leave, mark_present
from bot.tables.dealing import deal
from bot.tables.proposals import ABANDON, FINISH, KICK, change_pace, propose
from bot.tables.seating import join
from bot.tables.table import Ending, Pace
from tests.support.people import DAY, HOUR
from tests.support.sitting import ADA, BO, CY, DI, ED, MODERATOR, PEOPLE, Sitting

COMPUTER = None


def play_rounds(game, *winners, silent=()):
    """Play a round for each winner, while those who are `silent` let their deadlines pass."""
    for winner in winners:
        number = game.round.number
        seat = game.seat(winner) if winner else len(game.table.players) - 1
        while game.round.number == number and not game.table.ending:
            if mover := next((each for each in game.awaited if each not in silent), None):
                make_move(game, mover, seat)
            else:
                game.run_out()


def make_move(game, mover, winning_seat):
    if game.round.phase is Phase.PLAY:
        game.lay(mover)
    elif game.round.phase is Phase.READ:
        game.move(mover, Verb.READ_ALL)
    else:
        verb = Ballot.REACT if game.round.phase is Phase.VOTE else Verb.CHOOSE
        game.move(mover, verb, game.round.authors.index(winning_seat))


def places(game):
    return {PEOPLE[user - 1].name: at for user, at in rated_places(game.table.result).items()}


def all_leave(game):
    for user_id in game.table.present:
        game.act(PEOPLE[user_id - 1], leave)


def agree_to(kind):
    def agree(game):
        for person in (ADA, BO):
            game.act(person, propose, kind)

    return agree


def one_leaves_and_the_others(then):
    def end(game):
        game.act(CY, leave)
        then(game)

    return end


CUT_SHORT = {
    "all leave": all_leave,
    "all fall asleep": lambda game: game.wait(HOUR),
    "one leaves, and the others wait": one_leaves_and_the_others(lambda game: game.wait(HOUR)),
    "one leaves, and the others finish": one_leaves_and_the_others(agree_to(FINISH)),
    "one leaves, and the others call the last": one_leaves_and_the_others(agree_to(LAST_ROUND)),
    "the channel is deleted": lambda game: game.change(endings.end, Ending.CHANNEL_GONE),
}


@pytest.mark.parametrize("how", CUT_SHORT)
def test_a_game_that_is_cut_short_is_placed_and_rated_by_its_points(how):
    game = Sitting("rackare", 3)
    play_rounds(game, CY, CY, BO)
    CUT_SHORT[how](game)
    assert game.table.ending
    assert (game.winners, places(game)) == ([CY], {"Cy": 0, "Bo": 1, "Ada": 2})


@pytest.mark.parametrize("how", CUT_SHORT)
def test_nobody_takes_a_rated_win_by_quitting_while_ahead_at_the_start(how):
    game = Sitting("rackare", 3)
    play_rounds(game, CY, CY)
    CUT_SHORT[how](game)
    assert (game.winners, places(game)) == ([CY], {})


@pytest.mark.parametrize("how", CUT_SHORT)
def test_a_game_in_which_nobody_has_scored_has_no_result(how):
    game = Sitting("rackare", 3)
    CUT_SHORT[how](game)
    assert (game.table.result, bool(game.table.ending)) == (None, True)


@pytest.mark.parametrize("mode", ["king", "democracy"])
@pytest.mark.parametrize(("people", "computers"), [(2, 3), (3, 0), (10, 0), (10, 10)])
def test_a_live_game_that_all_have_drifted_from_ends_within_the_hour(people, computers, mode):
    game = Sitting("rackare", people, computers, mode=Mode(mode))
    game.lay()
    while game.round.number == 1:
        game.run_out()
    points = game.points
    game.wait(HOUR - 600)
    assert [each.total_points for each in game.table.result.players] == points


@pytest.mark.parametrize("mode", ["king", "democracy"])
@pytest.mark.parametrize(("stays", "quitter"), list(product(range(1, 6), (ADA, CY, DI))))
def test_leaving_and_falling_silent_give_the_same_places(stays, quitter, mode):
    found = []
    for says_goodbye in (True, False):
        game = Sitting("rackare", 5, computers=1, rounds=6, mode=Mode(mode))
        for number in range(6):
            if number == stays and says_goodbye:
                game.act(quitter, leave)
            is_there = number < stays
            winner = quitter if is_there and game.king is not quitter else COMPUTER
            play_rounds(game, winner, silent=[quitter] * (not is_there))
        found.append((game.points, places(game)))
    assert found[0] == found[1]
    assert (quitter.name in places(game)) == (stays >= 3)


def test_a_latecomer_and_someone_who_came_back_are_rated_for_half_of_the_rounds():
    game = Sitting("rackare", 4, rounds=6)
    play_rounds(game, BO)
    game.act(DI, leave)
    play_rounds(game, CY, BO)
    game.act(ED, join)
    play_rounds(game, CY)
    game.act(PEOPLE[5], join)
    game.act(DI, join)
    play_rounds(game, CY, BO)
    assert places(game) == {"Bo": 0, "Cy": 0, "Ada": 2, "Di": 2, "Ed": 2}


def test_someone_who_is_kicked_neither_wins_nor_is_rated():
    game = Sitting("rackare", 4)
    play_rounds(game, DI, DI, BO)
    game.act(DI, leave)
    game.act(MODERATOR, propose, KICK, DI.id)
    game.reload()
    all_leave(game)
    assert (game.winners, places(game)) == ([BO], {"Bo": 0, "Ada": 1, "Cy": 1})


@pytest.mark.parametrize("proposal", [(ABANDON,), (KICK, CY.id)])
def test_the_last_one_awake_cannot_take_the_win_from_the_leader(proposal):
    game = Sitting("rackare", 3)
    play_rounds(game, CY)
    game.act(CY, leave)
    game.act(ADA, propose, *proposal)
    game.act(BO, leave)  # Which would leave Ada's as a majority.
    with pytest.raises(RefusalError, match="Cy is ahead of you"):
        game.act(ADA, propose, *proposal)
    game.wait(HOUR)
    assert game.winners == [CY]


def test_nor_can_they_erase_a_game_that_a_computer_leads():
    game = Sitting("rackare", 2, computers=2)
    play_rounds(game, BO, COMPUTER, COMPUTER)
    game.act(BO, leave)
    with pytest.raises(RefusalError, match="Bo is ahead of you"):
        game.act(ADA, propose, ABANDON)


@pytest.mark.parametrize("how", ["all leave", "all fall asleep"])
def test_rounds_that_nobody_plays_do_not_make_a_short_game_rated(how):
    game = Sitting("rackare", 3, rounds=3)
    play_rounds(game, CY)
    CUT_SHORT[how](game)
    assert (game.winners, places(game)) == ([CY], {})


def test_the_host_of_a_couple_cannot_leave_the_other_out_of_a_round():
    game = Sitting("rackare", 2)
    with pytest.raises(RefusalError, match="nobody to skip"):
        game.act(ADA, pausing.skip_wait, game.table.status.step)


def test_a_paused_game_that_has_lost_its_players_ends_within_the_hour():
    game = Sitting("rackare", 3)
    play_rounds(game, CY)
    game.act(ADA, pausing.pause)
    game.act(CY, leave)
    game.wait(HOUR)
    assert game.winners == [CY]


@pytest.mark.parametrize("leader", [ADA, BO])
def test_a_leader_cannot_end_a_game_by_pausing_it_and_starting_another(leader):
    game = Sitting("rackare", 3)
    play_rounds(game, BO, ADA, leader)
    game.act(ADA, pausing.pause)
    assert deadlines.is_replaceable(game.table, game.now + HOUR, by=ADA.id) == (leader is BO)
    assert deadlines.is_replaceable(game.table, game.now + HOUR, by=BO.id)


def test_a_tie_on_points_goes_to_the_laughs_on_the_winning_sentences():
    game = Sitting("rackare", 7, rounds=6)
    for winner, laughers in zip(PEOPLE[1:7], (1, 0, 3, 2, 0, 1), strict=True):
        game.lay()
        game.move(game.king, Verb.READ_ALL)
        laughs = [(each, winner) for each in PEOPLE[7 : 7 + laughers]]
        if winner is not BO and game.king is not BO:  # Those at a losing sentence do not count.
            laughs.append((PEOPLE[9], BO))
        for laugher, author in [*laughs, (winner, winner)]:
            laugh = Move(Verb.LAUGH, (game.letter(author),))
            game.act(laugher, play.cheer, game.table.status.step, laugh)
        game.move(game.king, Verb.CHOOSE, game.letter(winner))
        if not game.table.ending:
            game.run_out()
    assert game.winners == [DI]
    assert sorted(places(game).values()) == [0, 1, 1, 1, 1, 1, 6]


@pytest.mark.parametrize("mode", ["king", "democracy"])
@pytest.mark.parametrize("returns_by", ["joining", "voting"])
def test_a_king_who_comes_back_breaks_the_tie(mode, returns_by):
    game = Sitting("rackare", 5, mode=Mode(mode))
    game.lay()
    if returns_by == "joining":
        game.act(ADA, leave)
        game.act(ADA, join)
    else:
        game.move(ADA, Verb.READ, 1)
        game.run_out()
        game.vote(ADA, DI)
    for voter, author in ((BO, CY), (CY, BO), (DI, BO), (ED, CY)):
        game.vote(voter, author)
    game.run_out()
    assert game.awaited == [ADA]
    assert set(game.round.candidates) == {game.letter(BO), game.letter(CY)}
    game.move(ADA, Verb.CHOOSE, game.letter(CY))
    assert (game.points, game.table.state.history[-1].by_lot) == ([0, 0, 1, 0, 0], False)


# Rack-O


@pytest.mark.parametrize("then", ["claims", "waits", "leaves"])
@pytest.mark.parametrize("computers", [0, 2])
def test_falling_silent_in_a_duel_costs_what_leaving_does(then, computers):
    left, silent = (Sitting("racko", 2, computers) for _game in range(2))
    left.act(BO, leave)
    silent.miss_turns(BO, 2)
    if then == "waits":
        silent.wait(HOUR)
    else:
        silent.act(ADA, *((propose, FINISH) if then == "claims" else (leave,)))
    assert places(silent) == places(left) == {"Ada": 0, "Bo": 1}
    assert silent.table.result.players[1] == left.table.result.players[1]


@pytest.mark.parametrize("people", [2, 3, 4])
def test_when_all_fall_asleep_together_nobody_forfeits(people):
    game = Sitting("racko", people)
    game.win_hands(3)
    totals = game.points
    game.wait(HOUR)
    assert not any(each.forfeited for each in game.table.result.players)
    assert game.winners == [PEOPLE[totals.index(max(totals))]]
    assert len(places(game)) == people


@pytest.mark.parametrize("end", ["played out", "all fall asleep"])
def test_a_leader_who_falls_silent_among_three_is_last(end):
    game = Sitting("racko", 3, hands_played=4)
    game.win_hands(3)
    leader = PEOPLE[game.points.index(max(game.points))]
    game.miss_turns(leader, 2)
    if end == "played out":
        game.win_hands(1)
    else:
        for _turn in range(2):
            game.take_turn()
        game.wait(HOUR)
    assert places(game)[leader.name] == 2


@pytest.mark.parametrize("how", ["leaves", "forgets it"])
def test_a_solo_match_keeps_its_score(how):
    game = Sitting("racko", 1, computers=1)
    game.win_hands(1)
    totals = game.points
    if how == "leaves":
        game.act(ADA, leave)
    game.wait(DAY)
    players = game.table.result.players
    assert [(each.total_points, each.won) for each in players] == [
        (total, total == max(totals)) for total in totals
    ]


def test_someone_who_only_taps_is_still_silent():
    game = Sitting("racko", 2)
    game.miss_turns(BO, 1)
    game.change(mark_present, BO.id)
    game.miss_turns(BO, 1)
    game.act(ADA, propose, FINISH)
    assert places(game) == {"Ada": 0, "Bo": 1}


@pytest.mark.parametrize("moves", [False, True])
@pytest.mark.parametrize("surprise", ["a late deal", "a change of pace"])
def test_someone_who_may_not_know_of_the_clock_is_not_rated_until_they_move(surprise, moves):
    if surprise == "a late deal":
        game = Sitting("racko", 2, deal=False)
        game.wait(5 * HOUR)
        game.act(ADA, deal, game.now)
    else:
        game = Sitting("racko", 2, pace="relaxed")
        game.act(ADA, change_pace, Pace.LIVE)
    for _turn in range(2 * moves):
        game.take_turn()
    game.miss_turns(BO, 2)
    game.act(ADA, propose, FINISH)
    assert places(game) == ({"Ada": 0, "Bo": 1} if moves else {})
