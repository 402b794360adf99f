"""Notebook 12's own code: its search against a plain recursion, its tables, and the reader's lists and colours."""

import ast
import math
import random
import re
import unicodedata
import warnings
from collections import Counter
from functools import cache
from itertools import count, product
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

import halving
from support.tutorial import Run, cells

RHYMES = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
FIVE_REPLIES = np.random.default_rng(12).integers(5, size=(701, 701), dtype=np.int8)


@pytest.fixture(scope="module")
def chapter():
    """The notebook's imports, constants and functions, with none of its long calculations."""
    names = {}
    for cell in cells("12", "code"):
        for node in ast.parse(cell.source).body:
            is_constant = isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
            if is_constant or isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef):
                exec(ast.unparse(node), names)
    return SimpleNamespace(**names)


def wordle_cells():
    every = cells("12")
    start = next(i for i, cell in enumerate(every) if "## Wordle" in cell.source.splitlines())
    return [cell for cell in every[start:] if cell.cell_type == "code"]


@pytest.fixture
def rerun(chapter, write, capsys):
    """Run the checks, and all from the Wordle section on, with the reader's lists. `.said` is what was printed."""

    def rerun(secrets=None, guesses=None, *, draw=False, checks_only=False, **parameters):
        for name, words in {"SECRETS_FILE": secrets, "GUESSES_FILE": guesses}.items():
            if words:
                parameters[name] = str(write("\n".join(words), f"{name}.txt"))
        result = Run(7 if draw else None, variables=dict(vars(chapter)))
        _, defaults, checks, *_ = cells("12", "code")
        exec(defaults.source, result.variables)
        result.variables |= {"PEGS": 2, "COLOURS": 3, **parameters}
        english = dict.fromkeys(map("".join, product("abcde", repeat=5)), 1)  # quicker to load than the real list
        with patch.object(halving, "english_words", lambda: english), warnings.catch_warnings():
            warnings.simplefilter("ignore", halving.Notice)
            for cell in [checks] if checks_only else [checks, *wordle_cells()]:
                result.execute(cell.source, result.variables)
        result.said = capsys.readouterr().out
        return result

    return rerun


def plain_total(table):
    """Try every guess in every position, with no floor and no shortcut."""

    @cache
    def total(left):
        options = []
        for guess, row in enumerate(table):
            groups = {}
            for s in left:
                if s != guess:
                    groups[row[s]] = (*groups.get(row[s], ()), s)
            if left not in groups.values():
                options.append(len(left) + sum(map(total, groups.values())))
        return min(options)

    return total(tuple(range(len(table[0]))))


def random_tables(number):
    """Tables with any integer codes, some with extra guesses, and some whose wins look like any other reply."""
    chance = random.Random(12)
    while number:
        n, replies = chance.randint(1, 10), chance.sample([-(2**62), -7, -1, 0, 1, 256, 2**40], chance.randint(1, 5))
        odds = [chance.random() ** 3 for _ in replies]
        table = [chance.choices(replies, odds, k=n) for _ in range(n + chance.choice([0, 0, 1, 6]))]
        for i in range(n) if chance.random() < 0.6 else []:
            table[i][i] = 99
        if len(set(zip(*table, strict=True))) == n:
            number -= 1
            yield table


def test_the_search_agrees_with_a_plain_recursion(chapter):
    beaten = 0
    for table in random_tables(300):
        least, totals = plain_total(table), [chapter.least_total(table, width) for width in (1, 2, len(table), None)]
        assert totals == sorted(totals, reverse=True) and totals[2:] == [least, least], table
        assert {type(total) for total in totals} == {int}
        beaten += totals[0] > least
    assert beaten >= 5, "these tables must need looking ahead"


def test_the_guesses_chosen_achieve_the_total(chapter):
    def played(table, best, secret):
        left = tuple(range(table.shape[1]))
        for turn in count(1):
            if (guess := best(left)[1]) == secret:
                return turn
            left = tuple(s for s in left if s != guess and table[guess, s] == table[guess, secret])

    for table, width in product([chapter.mastermind(3, 4), *map(np.array, random_tables(30))], [1, 3]):
        best = chapter.solver(chapter.renumbered(table), width)
        assert sum(played(table, best, secret) for secret in range(table.shape[1])) == chapter.least_total(table, width)


@pytest.mark.parametrize("size, published", [((3, 4), 206), ((4, 3), 246), ((1, 1), 1), ((1, 6), 21)])
def test_small_mastermind(chapter, size, published):
    assert chapter.least_total(chapter.mastermind(*size)) == published


def test_higher_or_lower_is_bisection(chapter):
    for n in [*range(1, 34), 720]:
        table = np.sign(np.arange(n) - np.arange(n)[:, None])
        assert chapter.least_total(table) == chapter.least_total(table, 1) == halving.search_lengths(n).sum()


def test_a_game_of_right_or_wrong(chapter):
    assert chapter.least_total(np.eye(1200, dtype=bool)) == 1200 * 1201 // 2


def test_many_secrets_are_proved_when_the_replies_are_many(chapter):
    table = np.tile(np.arange(800) // 2, (800, 1))  # every guess sorts the secrets into the same 400 pairs
    np.fill_diagonal(table, -1)
    assert chapter.least_total(table) == 800 + 1 + 399 * 3


def test_compact_keeps_the_wins_and_the_groups(chapter):
    chance = np.random.default_rng(12)
    for secrets in 3, 17, 40:
        replies = chance.choice(np.array([0, 1, 2, 127, 128, 256, 700], dtype=np.int16), size=(30, secrets))
        small = chapter.compact(replies)
        assert small.max() <= secrets and ((small == 0) == (replies == 0)).all()
        assert ((small[:, None] == small[..., None]) == (replies[:, None] == replies[..., None])).all()


def test_the_table_is_left_alone(chapter):
    table = chapter.mastermind(2, 3)
    chapter.least_total(table)
    assert (table == chapter.mastermind(2, 3)).all()


@pytest.mark.parametrize(
    "table, width, saying",
    [
        ([[0, 1, 1], [1, 0, 0], [2, 0, 0]], None, "No guess separates the secrets in columns 1 and 2"),
        ([[0, 1, 1], [1, 0, 1]], None, "a row per guess with the secrets first"),
        ([], None, "a column per secret"),
        ([[0]], 0, "width must be a whole number"),
        ([[0]], 2.5, "width must be a whole number"),
        (FIVE_REPLIES, None, "701 secrets: for this game the limit is a width of 100"),
        (FIVE_REPLIES, 101, "701 secrets: for this game the limit is a width of 100"),
    ],
)
def test_a_table_that_is_refused(chapter, table, width, saying):
    with pytest.raises(ValueError, match=saying):
        chapter.least_total(table, width)


def test_a_long_search_reports_and_then_stops(chapter, capsys):
    tick = chapter.meter(np.zeros((10_000, 1)), None)
    tick(100)
    assert capsys.readouterr().out == ""
    tick(20_000)
    assert capsys.readouterr().out == "Still searching, after 2 positions.\n"
    with pytest.raises(ValueError, match="limit of 20 billion steps"):
        tick(2_000_000)


def test_reply_table_takes_any_hashable_reply(chapter):
    table = chapter.reply_table("abc", "ab", lambda guess, secret: None if guess == secret else frozenset(guess))
    assert table.tolist() == [[0, 1], [2, 0], [3, 3]]
    with pytest.raises(ValueError, match="past the limit, 64,000,000 replies"):
        chapter.reply_table(range(10**6), range(10**6), max)


def test_black_and_white_pegs(chapter):
    for guess, secret in product(chapter.codes(4, 3), repeat=2):
        black = sum(a == b for a, b in zip(guess, secret, strict=True))
        assert chapter.black_and_white(guess, secret) == (black, (Counter(guess) & Counter(secret)).total() - black)


def test_entropy_ties_exactly_where_whole_numbers_do(chapter):
    table = chapter.renumbered(chapter.mastermind(3, 5))
    for size in range(3, 125, 7):
        sizes = chapter.group_sizes(table[:, random.Random(size).sample(range(125), size)])
        exact = [math.prod(n**n for n in row) for row in sizes.tolist()]
        assert np.argsort(chapter.most_entropy(sizes), kind="stable").tolist() == sorted(
            range(125), key=exact.__getitem__
        )


def test_the_coin_plan_names_every_fake(chapter):
    coins = "ABCDEFGHIJKL"
    cases = list(product(coins, ["heavy", "light"]))
    whole = chapter.plan(cases, coins, 3)
    for fake, fault in cases:
        step, weight = whole, dict.fromkeys(coins, 10) | {fake: 11 if fault == "heavy" else 9}
        for _ in range(3):
            left, right = (sum(map(weight.get, pan)) for pan in step[0])
            step = step[1][">" if left > right else "<" if left < right else "="]
        assert step == (fake, fault)


@pytest.mark.parametrize(
    "guess, secret, colours",
    [
        ("speed", "erase", "Y.YY."),
        ("speed", "crepe", ".YGY."),
        ("allee", "hello", ".YGY."),
        ("eerie", "these", "Y...G"),
    ],
)
def test_repeated_letters(chapter, guess, secret, colours):
    assert chapter.reply(guess, secret) == colours


@pytest.mark.parametrize("length, letters", [(1, "ab"), (5, "abc"), (6, "aéñя"), (11, "AB"), (20, "ab")])
def test_wordle_table_agrees_with_the_plain_reply(chapter, length, letters):
    chance, digits = random.Random(length), str.maketrans(".YG", "012")
    secrets = ["".join(chance.choices(letters, k=length)) for _ in range(25)]
    guesses = secrets + ["".join(chance.choices(letters + "z", k=length)) for _ in range(10)]
    plain = [[int(chapter.reply(guess, secret).translate(digits), 3) for secret in secrets] for guess in guesses]
    assert chapter.wordle_table(guesses, secrets).tolist() == plain


def test_wordle_table_refuses_mixed_lengths(chapter):
    with pytest.raises(ValueError, match="one length.*'tree', which has 4"):
        chapter.wordle_table([*RHYMES, "tree"], RHYMES)


def test_the_readers_lists_are_solved(rerun, chapter):
    result = rerun(RHYMES, ["blimp", "catch", "clamp"], WIDTH=None, draw=True)
    guesses = [*RHYMES, "blimp", "clamp"]
    least = plain_total([[chapter.reply(guess, secret) for secret in RHYMES] for guess in guesses])
    assert result.variables["guesses"] == guesses and least < 28
    assert f"Guesses needed: {least} in all, or {least / 7:.3f} a game: proved optimal." in result.said
    assert "added to the guesses: 6." in result.said
    assert "Pegs 2, colours 3. Guesses: 21 in all" in result.said
    assert result.faults == []


def test_capitals_accents_repeats_and_counts(rerun):
    untidy = ["word,count", "CAFÉ,3", unicodedata.normalize("NFD", "café,4"), "Bébé,9", "cafe,1", "rare,0"]
    result = rerun(untidy)
    assert result.variables["secrets"] == ["bébé", "café", "cafe"]
    assert result.variables["guesses"] == ["bébé", "café", "cafe", "rare"]
    assert "The counts are not used" in result.said
    assert "the best found at width 3" in result.said and "optimal" not in result.said


@pytest.mark.parametrize("words", [["a"], ["internationalisation", "counterrevolutionary"]])
def test_the_extremes_of_a_list(rerun, words):
    result = rerun(words, draw=True)
    assert result.faults == []
    assert "Solved." in result.said


@pytest.mark.parametrize(
    "parameters, saying",
    [
        ({"secrets": [*RHYMES, "tree"]}, "SECRETS_FILE must all have one length.*'tree'"),
        ({"secrets": RHYMES, "guesses": ["tree"]}, "GUESSES_FILE must all have one length"),
        ({"secrets": ["a" * 21]}, "the limit is 20"),
        ({"SECRETS_FILE": "absent.txt"}, "SECRETS_FILE: .*absent.txt"),
        ({"GUESSES_OPTIONS": {"title": True}}, "GUESSES_OPTIONS must be a dict"),
        ({"WIDTH": 0}, "WIDTH must be a whole number"),
        ({"WIDTH": "3"}, "WIDTH must be a whole number"),
        ({"WIDTH": None}, "WIDTH = None could take hours on 2,000 secrets"),
        ({"PEGS": True}, "PEGS must be a whole number"),
        ({"COLOURS": 13}, "COLOURS must be a whole number, from 1 to 12"),
        ({"PEGS": 5, "COLOURS": 8}, "past the limit.*lower PEGS or COLOURS"),
    ],
)
def test_a_bad_parameter_is_refused_at_once(rerun, parameters, saying):
    with pytest.raises(ValueError, match=saying):
        rerun(checks_only=True, **parameters)


def test_long_words_may_be_proved_in_bulk(rerun):
    words = ["".join(letters) for letters in product("abc", repeat=6)]
    assert len(rerun(words, WIDTH=None, checks_only=True).variables["secrets"]) == 729


def test_todays_puzzle(rerun, capsys):
    advise = rerun(RHYMES, ["blimp", "clamp", "ditch", "pitch"]).variables["advise"]

    def said(played):
        advise(played)
        return capsys.readouterr().out

    assert "2 left: hatch, watch\nNext guess: hatch" in said({"clamp": "Y.Y..", "batch": ".GGGG", "catch": ".GGGG"})
    assert said({"Clamp ": "y-y--"}) == said({"clamp": "🟨⬛🟨⬜⬜\ufe0f"}) == said({"clamp": "Y.Y.."})
    assert "1 left: match" in said({"mouse": "G...."})  # a guess need not be in the lists
    assert said({"match": "GGGGG"}).endswith("Solved.\n")
    assert re.search("No secret fits.*\n2 left: ditch, pitch\nNext guess: ditch", said({"witch": ".GGGG"}))
    for played, saying in [
        ({"batch": "GGGGY"}, "No word fits once 'batch' gets 'GGGGY'"),
        ({"batch": "GGG"}, "needs 5 colours"),
        ({"batch": "GGGGR"}, "G for green"),
        ({"bat": "..."}, "a word of 5 letters"),
        ("batch .GGGG", "played must be like"),
    ]:
        with pytest.raises(ValueError, match=saying):
            advise(played)


def test_the_stored_words_are_fit_for_a_classroom():
    """The default list has rude words in it, so a new word in the outputs must be read before it is added here."""
    from_the_list = "cares shift stock stood stool stuck study tares tears"
    from_the_sentences = "finds found group guess makes spell tiles total width"
    texts = []
    for output in (output for cell in wordle_cells() for output in cell.outputs):
        texts += [output.get("text") or output.data["text/plain"]]
        texts += [output.get("metadata", {}).get("image/png", {}).get("alt", "")]  # which spells out the tiles
    shown = set(re.findall(r"\b[a-z]{5}\b", " ".join(texts)))
    assert shown == {*from_the_list.split(), *from_the_sentences.split()}
