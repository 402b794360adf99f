"""Chapter 12's own code against the package's, and the reader's lists, turns and sizes."""

import math
import random
import re
import unicodedata
from collections import Counter
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from halving import Refusal, replies, wordle
from support.pasting import filled
from support.tutorial import Run, after_run_all, cells, refusal, rerun, run_all

RHYMES = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
OWN_WORDS = {"heading": "## Your own words", "until": "## Wordle"}


@pytest.fixture(scope="module")
def chapter():
    return SimpleNamespace(**run_all("12").variables)


@pytest.fixture
def solve(write):
    """Read the reader's lists, and run the Wordle section on them."""

    def solve(secrets, guesses=None, *, draw=False, **parameters):
        for name, words in {"SECRETS_FILE": secrets, "GUESSES_FILE": guesses}.items():
            parameters[name] = words and str(write("\n".join(words), f"{name}.txt"))
        return rerun("12", "## Your own words", until="### The record", draw=draw, **parameters)

    return solve


def test_the_coin_plan_names_every_fake(chapter):
    for fake, fault in product(chapter.twelve, ["heavy", "light"]):
        step = chapter.coin_plan
        weight = dict.fromkeys(chapter.twelve, 10) | {fake: 11 if fault == "heavy" else 9}
        for _ in range(3):
            left, right = (sum(map(weight.get, pan)) for pan in step[0])
            step = step[1][">" if left > right else "<" if left < right else "="]
        assert step == (fake, fault)


def test_the_plain_reply_agrees_with_the_package(chapter):
    words = ["".join(letters) for letters in product("abc", repeat=4)]
    digits = str.maketrans(".YG", "012")
    plain = [[int(chapter.reply(guess, secret).translate(digits), 3) for secret in words] for guess in words]
    assert wordle.table(words, words).tolist() == plain


def test_the_plain_search_agrees_with_the_package(chapter):
    for size in (1, 4), (2, 3), (3, 2):
        table = chapter.mastermind(*size)
        assert chapter.search(range(len(table)), range(len(table)), table.item)[0] == replies.least_total(table)


def test_black_and_white_pegs(chapter):
    codes = list(product("ABC", repeat=3))
    table = chapter.mastermind(3, 3)
    for (i, guess), (j, secret) in product(enumerate(codes), repeat=2):
        black = sum(a == b for a, b in zip(guess, secret, strict=True))
        assert divmod(table[i, j], 100) == (black, (Counter(guess) & Counter(secret)).total() - black)


def test_the_rules_give_their_published_totals(chapter):
    found = [(sum(game), max(game)) for game in chapter.games.values()]
    assert found == [(7471, 9), (5801, 5), (5722, 6), (5696, 6), (5668, 6)]


def test_entropy_ties_exactly_where_whole_numbers_do(chapter):
    table = chapter.mastermind(3, 5)
    for size in range(3, 125, 20):
        answers = table[:, random.Random(size).sample(range(125), size)]
        sizes = np.array([np.bincount(row, minlength=301) for row in answers])
        exact = [math.prod(n**n for n in row) for row in sizes.tolist()]
        ranked = np.argsort(chapter.most_entropy(sizes), kind="stable").tolist()
        assert ranked == sorted(range(125), key=exact.__getitem__)


def test_todays_puzzle_needs_no_other_cell():
    advice = Run("12").run_cell(
        "PLAYED = []  # your turns, such", 'PLAYED = [("raise", "YG..."), ("clomp", ".YY..")]  #'
    )
    assert advice.guess == "labor"


def test_the_example_turns_fit_a_word():
    assert Run("12").run_cell("PLAYED = []  # your turns, such as", "PLAYED =").turn == 3


def test_the_openers_are_those_that_the_chapter_names(chapter):
    assert (chapter.advice.guess, chapter.opener) == ("raise", "crate")
    assert min(chapter.openers, key=lambda word: chapter.openers[word].mean) == "crate"
    assert {tally.total for tally in chapter.openers.values()} == {chapter.measured["normal"].total}


def test_a_game_that_ignores_accents(write):
    run = after_run_all("12")
    run.variables["SECRETS_FILE"] = write("limão\npilar\nsinal\nverde\n", "words.txt")
    (cell,) = [cell.source for cell in cells("12", "code") if "OWN_PLAYED = []" in cell.source]
    cell = cell.replace("OWN_PLAYED = []", 'OWN_PLAYED = [("sinal", ".G.GY")]')
    with pytest.raises(Refusal, match="accents=False"):
        run.execute(cell)
    run.execute(cell.replace("ACCENTS = None", "ACCENTS = False"))
    assert "limão (50%), pilar (50%)" in run.said
    run.run_cell("strategy = replies.Search")
    assert "limao" in run.variables["secrets"]


def test_the_readers_lists_are_solved(solve, chapter):
    result = solve(RHYMES, ["blimp", "catch", "clamp"], WIDTH=None, draw=True)
    least, opener = chapter.search(RHYMES, [*RHYMES, "blimp", "clamp"], chapter.reply)
    assert sorted(result.variables["secrets"]) == RHYMES and len(result.variables["guesses"]) == 9
    assert f'Open with "{opener}". {least} guesses in all, or {least / 7:.3f} a game: proved optimal.' in result.said


@pytest.mark.parametrize("words", [["a"], ["internationalisation", "counterrevolutionary"]])
def test_the_extremes_of_a_list(solve, words):
    assert solve(words, draw=True).variables["game"][-1][1] == "G" * len(words[0])


def test_a_final_sigma_is_a_sigma(solve):
    result = solve(["λογος", "σωστα", "νομος", "σκηνη", "τοπος"])
    assert result.variables["reply"]("λογος", "σωστα") == "....Y"


def test_korean_letters_are_tiles(solve):
    result = solve([unicodedata.normalize("NFD", word) for word in ["가방", "사람", "하늘", "구름", "바람"]])
    assert result.variables["game"][-1][1] == "GGGGG"


@pytest.mark.parametrize("name", ["SECRETS", "GUESSES"])
def test_a_mistyped_file_name_is_refused_briefly(name):
    said = refusal("12", **OWN_WORDS, **{f"{name}_FILE": "absent.txt"})
    assert "absent.txt" in said and len(said.splitlines()) <= 2


def test_after_a_refusal_the_search_does_not_use_the_earlier_list():
    run = after_run_all("12")
    run.variables["GUESSES_FILE"] = "absent.txt"
    for cell in "OWN_PLAYED = []", "strategy = replies.Search":
        with pytest.raises(Refusal):
            run.run_cell(cell)


@pytest.mark.parametrize("parameters", [{"PEGS": 2.5}, {"COLOURS": 13}, {"PEGS": 5, "COLOURS": 8}, {"WIDTH": 0}])
def test_a_bad_size_is_refused(parameters):
    assert re.search("PEGS and COLOURS must|width must", refusal("12", "## Your game", **parameters))


@pytest.mark.parametrize("name", ["SECRETS", "GUESSES"])
def test_a_refusals_form_reads_the_file_once_it_is_filled_in(write, name):
    file = {f"{name}_FILE": str(write("word,length\nbatch,5\ncatch,5\nblimp,5\n"))}
    said = refusal("12", **OWN_WORDS, **file)
    form = said[said.index(f"\n{name}_OPTIONS = dict(") :]
    run = after_run_all("12")
    run.run_cell(f"{name}_OPTIONS = dict()", form)
    run.variables |= file
    with pytest.raises(Refusal, match="count_column"):
        run.run_cell("OWN_PLAYED = []")

    run.variables[f"{name}_OPTIONS"] = filled(said, {"count_column": False})
    run.run_cell("OWN_PLAYED = []")
    assert {"batch", "catch", "blimp"} <= set(run.variables["own"])
