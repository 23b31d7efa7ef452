"""What the pictures show, read back from their pixels."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import groupby

import numpy as np
import pytest
from PIL import Image, ImageDraw

from benchmarks.pictures import PICTURES
from bot.decks.model import Symbol
from bot.decks.sentence import Piece
from bot.drawing import lettering, standings
from bot.drawing.standings import Line, Standings
from bot.drawing.style import FELT, GOLD, INK, MIST, PAPER, SHADE
from cogs.rackare.drawing import cards
from cogs.rackare.drawing.best import Best, Quote
from cogs.rackare.drawing.cards import Poem, Sentence
from cogs.rackare.drawing.symbols import Banner
from cogs.racko.drawing import scored_racks as racks
from cogs.racko.drawing.scored_racks import Racks, ScoredRack

RISING = (2, 9, 17, 18, 19, 25, 33, 41, 52, 60)
ADA = ScoredRack("Ada", RISING, 75, 10, None, False)


def pixels(picture):
    return np.asarray(Image.open(BytesIO(picture.draw())).convert("RGB")).astype(int)


def where(image, *colours):
    return np.any([np.abs(image - colour).max(axis=-1) <= 6 for colour in colours], axis=0)


def spans(flags, least=1):
    """Where the flags are true for at least so many in a row."""
    runs = [list(run) for on, run in groupby(range(len(flags)), lambda n: flags[n]) if on]
    return [(run[0], run[-1] + 1) for run in runs if len(run) >= least]


def changed(one, other):
    """The box around all that differs: left, top, right, bottom."""
    ys, xs = np.nonzero((pixels(one) != pixels(other)).any(axis=-1))
    return xs.min(), ys.min(), xs.max(), ys.max()


def standing_cards(image, top, floor):
    """Each card's height, whether it is gold, and the gap after each but the last."""
    found = spans(where(image[floor - 5], GOLD, PAPER), least=30)
    faces = where(image[top:floor], GOLD, PAPER)
    heights = [floor - top - faces[:, (left + right) // 2].argmax() for left, right in found]
    gold = [bool(where(image[floor - 5, left + 9], GOLD)) for left, _ in found]
    return heights, gold, [found[n + 1][0] - found[n][1] for n in range(len(found) - 1)]


def broken_after(count):
    return (*RISING[1 : count + 1], RISING[0], *RISING[count + 1 :])


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_an_opaque_value_that_draws_alike_in_any_thread(name):
    one, twin = (PICTURES[name](random.Random(5)) for _ in range(2))
    assert (hash(one), repr(one)) == (hash(twin), repr(twin))
    assert one.legible()
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda picture: picture.draw(), [one, twin])
    assert first == second
    assert not Image.open(BytesIO(first)).has_transparency_data


def test_text_has_the_contrast_that_wcag_asks():
    def light(colour):
        parts = np.array(colour) / 255
        linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    for pale in (PAPER, GOLD, MIST):
        for dark in (INK, SHADE, FELT):
            assert light(pale) / light(dark) >= 4.5


@pytest.mark.parametrize("highest", [40, 50, 60])
def test_cards_stand_as_high_as_their_numbers(highest):
    numbers = (20, 1, highest, 7, 8, 30, 12, 39, 3, 25)
    image = pixels(Racks((replace(ADA, cards=numbers, in_order=1),), highest))
    heights, _, _ = standing_cards(image, racks.FLOOR - racks.TALLEST, racks.FLOOR)
    assert heights == pytest.approx([52 + 74 * (n - 1) / (highest - 1) for n in numbers], abs=1)


@pytest.mark.parametrize("count", range(1, 11))
def test_the_break_shows_by_colour_and_by_a_gap(count):
    numbers = broken_after(count) if count < 10 else RISING
    result = Racks((replace(ADA, cards=numbers, in_order=count),), 60)
    _, gold, gaps = standing_cards(pixels(result), 0, racks.FLOOR)
    assert gold == [slot < count for slot in range(10)]
    assert [gap > 12 for gap in gaps] == [slot == count for slot in range(1, 10)]


def test_a_bonus_run_has_a_star_under_each_of_its_cards():
    image = pixels(Racks((replace(ADA, run=(2, 5)),), 60))
    slots = spans(where(image[racks.FLOOR - 5], GOLD), least=30)
    stars = spans(where(image[racks.FLOOR + 19], INK), least=5)
    assert np.mean(stars, axis=1) == pytest.approx(np.mean(slots[2:5], axis=1), abs=2)


def test_a_long_name_stops_short_of_the_points():
    def result(name, points):
        return Racks((replace(ADA, name=name, points=points, won=True),), 60)

    def final(name, points):
        return Standings((Line(name, 1, True, (0, 9000, points)),), (0, 1, 2), "Hand")

    name = changed(result("i", 475), result("W" * 32, 475))
    assert name[2] < changed(result("i", 475), result("i", 5))[0]
    row = pixels(final("W" * 32, 8888))[30:70, 200:690]
    gaps = spans(~where(row, INK).any(axis=0), least=14)
    assert [gap for gap in gaps if gap[1] < row.shape[1]], "the name touches the score"


def test_a_name_loses_only_the_letters_that_the_font_lacks():
    def result(name):
        return Racks((replace(ADA, name=name),), 60)

    assert result("🎲 A\u030asa 李\u200d").draw() == result("Åsa").draw() != result("sa").draw()
    assert result("🎲 Åsa").legible()
    assert not result("🎲 李").legible()
    assert not Standings((Line("🎲", 1, True, (0, 1)),), (0, 1), "Hand").legible()


@pytest.mark.parametrize(
    ("text", "legible"),
    [("Räksmörgås\n“é” …", True), ("Ωμέγα Жук", True), ("a 🎲", False), ("שלום", False)],
)
def test_a_card_is_legible_only_with_all_its_letters(text, legible):
    assert Sentence(text, ("a",), "🎲 won").legible() == legible
    assert Sentence("Why?", ("a", text), "Ada won").legible() == legible
    assert Poem(("a", "b", text), "🎲").legible() == legible


TEXTS = ["W" * 1000, "wide words " * 91, "i " * 500, "Åj " + "m" * 60 + " gy" * 320]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_wrapping_loses_no_letter_and_overruns_no_line(text):
    block = lettering.wrap(text, 300, 30)
    assert "".join(block.lines).replace(" ", "") == text.replace(" ", "")
    assert max(lettering.length(line, 30) for line in block.lines) <= 300


@pytest.mark.parametrize(
    ("prompt", "answers"),
    [(text[:1000], (text[:280],) * 3) for text in TEXTS[:2]]
    + [("Why? " * 9, ("Because " * 4,) * count) for count in (1, 2)]
    + [("___ ___ ___", ("a goose", "mild panic", "soup"))],
    ids=range(5),
)
def test_every_card_is_whole_with_its_text_inside(prompt, answers):
    image = pixels(Sentence(prompt, answers, "Ada won"))[: -cards.FOOTER]
    paper, ink = where(image, PAPER), where(image, INK)
    # Flooding the table leaves islands. Text that left its card would be an island of its own,
    # and text that reached an edge would make a bay.
    land = Image.fromarray((paper | ink).astype(np.uint8)).resize((450, len(image) // 2), 0)
    ImageDraw.floodfill(land, (0, 0), 2)
    rest = np.asarray(land) != 2
    grounds = []
    while rest.any():
        land = Image.fromarray(rest.astype(np.uint8)).copy()
        y, x = np.argwhere(rest)[0]
        ImageDraw.floodfill(land, (int(x), int(y)), 2)
        card = np.asarray(land) == 2
        rest &= ~card
        assert all(len(spans(line)) <= 1 for line in card[::4])
        white, black = (mask[::2, ::2][: len(card)][card].sum() for mask in (paper, ink))
        assert min(white, black) > 50
        grounds.append("white" if white > black else "black")
    assert sorted(grounds) == ["black"] * len(answers) + ["white"]


def test_answers_lie_in_their_order():
    plain = Sentence("___ ___ ___", ("a", "a", "a"), "")
    others = [("b", "a", "a"), ("a", "b", "a"), ("a", "a", "b")]
    assert [changed(plain, replace(plain, answers=a))[0] // 300 for a in others] == [0, 1, 2]
    poem = Poem(plain.answers, "")
    first, second, third = (changed(poem, replace(poem, lines=lines))[1] for lines in others)
    assert first < second < third


def test_each_symbol_has_its_own_shape_on_the_white_card_and_the_banner():
    plain = Sentence("Why?", ("soup",), "")
    marked = [replace(plain, symbol=symbol) for symbol in Symbol]
    assert all(changed(plain, one)[2] < cards.WIDTH / 2 for one in marked)
    assert len({one.draw() for one in marked}) == 3
    assert len({where(pixels(Banner(s, "Pro")), INK).tobytes() for s in Symbol}) == 3


def test_the_chart_follows_the_totals_over_uneven_rounds():
    rows = Line("Ada", 1, True, (0, 8, 2, 6)), Line("Bo", 2, False, (0, 0, 0, 0))
    chart = where(pixels(Standings(rows, (0, 1, 5, 10), "Round"))[-standings.CHART :], GOLD)
    left, right = 88, standings.WIDTH - 44
    columns = [round(left + (right - left) * number / 10) for number in (1, 5, 10)]
    at_8, at_2, at_6 = (np.nonzero(chart[:, x])[0].mean() for x in columns)
    assert at_8 < at_6 < at_2
    assert (at_2 - at_6) / (at_2 - at_8) == pytest.approx(4 / 6, abs=0.02)


@pytest.mark.parametrize("players", [4, 5, 20])
def test_equal_totals_hide_no_leader(players):
    rows = tuple(Line(f"P{n}", 1, False, (0, 0)) for n in range(players))
    middle = pixels(Standings(rows, (0, 1), "Hand"))[-standings.CHART :, 300]
    assert all(where(middle, colour).any() for colour in standings.COLOURS)


def test_each_of_twenty_players_has_a_place_above_the_chart():
    rows = tuple(Line("a", n + 1, n == 0, (0, 20 - n)) for n in range(20))
    table = Standings(rows, (0, 1), "Round")
    boxes = [
        changed(table, replace(table, rows=(*rows[:n], replace(rows[n], name="e"), *rows[n + 1 :])))
        for n in range(20)
    ]
    places = [(left > standings.WIDTH / 2, top) for left, top, _, _ in boxes]
    assert places == sorted(set(places))
    assert max(box[3] for box in boxes) < len(pixels(table)) - standings.CHART


@pytest.mark.parametrize("laughs", ["1 laugh", "12 votes, 34 laughs", "12 röster, 34 skratt"])
def test_a_long_name_ends_before_the_votes_and_laughs_of_a_best_sentence(laughs):
    def best(credit, laughs):
        return Best("Best", (Quote((Piece("Soup.", True),), credit, laughs),), None, "")

    name_ends = changed(best("", laughs), best("W" * 32, laughs))[2]
    laughs_start = changed(best("", ""), best("", laughs))[0]
    assert name_ends + 20 < laughs_start
