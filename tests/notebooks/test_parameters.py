"""A changed parameter gives legible figures and true words. Notebooks 01 to 03, 05 and 07 to 09."""

import math
import random
import re
import warnings
from functools import cache
from statistics import mean

import pandas as pd
import pytest

import halving
from baselines import loop_over_secrets
from support.boards import random_board
from support.tutorial import ROOT, Run, cells, stored_text

NAMES = halving.classic_board().names
SAVING = 'halving.save_figure(figure, "name.pdf")'

# The section from which each notebook follows its parameters.
OWN_SECTION = {
    "01": "## Your range",
    "02": "## Your dictionary",
    "03": "## Your dictionary, by simulation",
    "05": "## Your own set",
    "07": "## Your board",
    "08": "## Read your file",
    "09": "## The whole list, or your own",
}


def code_from(number, heading):
    every = cells(number)
    start = next(i for i, cell in enumerate(every) if heading in cell.source.splitlines())
    return [cell for cell in every[start:] if cell.cell_type == "code"]


@cache
def worked_examples(number):
    """Run the cells before the reader's own section, which shows that they need no parameter."""
    result, own = Run(smallest=None), code_from(number, OWN_SECTION[number])
    imports, _parameters, _check, *rest = cells(number, "code")
    with warnings.catch_warnings():
        for cell in [imports, *rest[: -len(own)]]:
            result.execute(cell.source, result.variables)
    return result.variables


@pytest.fixture
def rerun(capsys, monkeypatch):
    """Change some parameters and run the reader's own section. The result also has `.said`, what was printed."""
    monkeypatch.chdir(ROOT / "notebooks")

    def rerun(number, *, draw=False, **parameters):
        imports, defaults, check, *_ = cells(number, "code")
        source = defaults.source
        for name, value in parameters.items():
            source, changes = re.subn(rf"(?m)^{name} = .*$", f"{name} = {value!r}".replace("\\", r"\\"), source)
            assert changes == 1, f"{name} is not a parameter"
        result = Run(smallest=7 if draw else None, variables=dict(worked_examples(number)))
        capsys.readouterr()
        with warnings.catch_warnings(action="error"), pd.option_context("display.html.use_mathjax", True):
            for code in (
                imports.source,
                source,
                check.source,
                *(c.source for c in code_from(number, OWN_SECTION[number])),
            ):
                result.execute(code, result.variables)
        result.said = capsys.readouterr().out
        assert result.faults == []
        assert not re.search(r"\bnan\b", " ".join([*result.captions.values(), *result.alts.values(), result.said]))
        return result

    return rerun


@pytest.mark.parametrize("secret", [0, 101, 2.5])
def test_a_game_with_no_such_secret_ends(secret):
    with pytest.raises(ValueError, match="not a whole number from 1 to 100"):
        worked_examples("02")["play"](100, secret)


@pytest.mark.parametrize("size", [1, 2, 1023, 1024, 1e3, 10**12, 10**100])
def test_one_game(rerun, size):
    result = rerun("01", draw=True, SIZE=size)
    left = result.tables["shrinking_range"]["numbers left"].tolist()
    assert left[0] == size and all(2 * b <= a for a, b in zip(left, left[1:], strict=False))
    assert len(left) == len(halving.search_path(size, result.variables["secret"]))
    assert f"to {int(size):,}," in result.captions["shrinking_range"]
    assert result.captions["shrinking_range"].endswith(f"guess {len(left)}.")


@pytest.mark.parametrize("size", [1, 2, 1023, 1024, 1e3, 10**12])
def test_every_game(rerun, size):
    second, third = rerun("02", draw=size in (1, 1024, 10**12), SIZE=size), rerun("03", SIZE=size, GAMES=200)
    size = int(size)
    expected = mean(loop_over_secrets(size)) if size < 10**6 else float(third.variables["mean_by_sum"](size))
    worst = math.floor(math.log2(size)) + 1
    assert f"the mean {expected:.2f}" in second.captions["riddle_histogram"]
    assert f"of {size:,}, every game is over by guess {worst}," in second.captions["riddle_ecdf"]
    assert second.tables["riddle_histogram_published"]["density"].sum() == pytest.approx(1)
    curves = second.tables["riddle_rules"]
    assert (curves["the middle"] == curves.max(axis=1)).all()
    assert f"The exact mean, {expected:.3f}, is inside" in third.said


def test_a_float_is_the_number_meant(rerun):
    assert f"1 to {10**23:,}," in rerun("01", SIZE=1e23).captions["shrinking_range"]
    assert rerun("03", SIZE=1e100, GAMES=2).variables["SIZE"] == 10**100


def test_a_simulation_can_miss(rerun):
    verdicts = ["is outside" in rerun("03", SIZE=100, GAMES=200, SEED=seed).said for seed in range(60)]
    assert 1 <= sum(verdicts) <= 8


def test_rerunning_the_rules(rerun):
    result = rerun("02", SIZE=2000)
    before = result.variables["results"]["at random"]
    assert rerun("02", SIZE=2000, SEED=1).variables["results"]["at random"] != before

    result.smallest = 7
    result.variables["rules"] = {"the lowest": lambda low, high: low, **result.variables["rules"]}
    for cell in code_from("02", "## Other ways to guess")[2:]:
        result.execute(cell.source, result.variables)
    assert result.variables["results"]["at random"] == before
    assert result.faults == []
    assert f"the lowest, {1000.5 - mean(loop_over_secrets(2000)):.2f};" in result.captions["riddle_rules"]


@pytest.mark.parametrize(
    "flips, sayings",
    [
        ([("richard", " Big Mouth")], ["Richard now answers yes", "112/24", "'big mouth leaves 12.3' no longer holds"]),
        ([("Paul", "bald")], ["No question separates", "Paul, Sam"]),
        ([("Anne", "earrings"), ("Maria", "earrings")], ["Maria now answers no", "takes 5.7' now holds"]),
        ([(name, "big mouth") for name in halving.classic_board().after({"big mouth": True}).names], ["115/24"]),
        ([("Paul", "bald")] * 2, ["No cell is reversed", "113/24", "9 of the 9 verdicts"]),
    ],
    ids=["any case", "twins", "no earrings", "no big mouths", "there and back"],
)
def test_flipped_cells(rerun, flips, sayings):
    said = rerun("05", FLIPS=flips).said
    assert [said.count(saying) for saying in sayings] == [1] * len(sayings), said


@pytest.mark.parametrize(
    "without, levels, twins", [(["Sam", "max"], 1, "none"), (NAMES[:16], 20, "2"), (NAMES[:22], 4, "none")]
)
def test_two_cards(rerun, without, levels, twins):
    result = rerun("07", draw=True, WITHOUT_FACES=without, LEVELS=levels)
    lengths = result.tables["pairs_tree"]["questions"]
    assert f"for {math.comb(24 - len(without), 2)} pair" in result.captions["pairs_tree"]
    assert f"takes {lengths.mean():.2f} " in result.captions["pairs_beside_two_games"]
    assert f"total of {lengths.sum()}, " in result.said and f"is allowed: {twins}." in result.said
    assert ("which is the floor" in result.said) == (lengths.max() - lengths.min() <= 1)


@pytest.mark.parametrize(
    "content, refusal",
    [
        ("name,hat\nAda,1\n", None),
        (
            "name;$cost$;<i>\n$5_bill;1;a\n<b>;0;b\n=1+1;0;b\n$\\oops$;1;c\n"
            + "Wolfeschlegelsteinhausen " * 4
            + ";1;b\n",
            "<b>",
        ),
        ((ROOT / "src/halving/data/classic_board.csv").read_text(encoding="utf-8"), None),
        (random_board(150, 30, 0.4, seed=1).to_frame().to_csv(), "positions"),
    ],
    ids=["one face", "awkward names", "classic", "large"],
)
def test_own_board(rerun, write, content, refusal):
    result = rerun("08", draw=True, BOARD_FILE=str(write(content)))
    faces = len(content.splitlines()) - 1
    assert f"{faces} face" in result.captions["own_board"]
    assert len(result.tables["own_tree"]) == faces
    _, refused, reason = result.said.partition("The computer cannot play a duel on this board.")
    assert refusal in reason if refusal else not refused


def test_a_weighted_board(rerun, write):
    file = write("name,hat,beard,bald,picked\nAda,1,1,0,8\nBo,1,0,0,1\nCy,0,0,1,1\nDi,0,0,0,0\n")
    result = rerun("08", draw=True, BOARD_FILE=str(file), OPTIONS={"columns": {"picked": "weight"}})
    assert result.variables["chance_of_yes"].to_dict() == pytest.approx({"hat": 0.9, "beard": 0.8, "bald": 0.1})
    assert "opens with 'beard', and takes 1.30 questions" in result.said and "by its weight" in result.said
    assert "no face takes more than 3 questions" in result.captions["own_tree"]
    assert "weight" in result.said.split("The computer cannot play a duel on this board.")[1]


@pytest.mark.parametrize("picked, beaten", [(1, False), (9, True)])
def test_names_can_beat_the_questions(rerun, write, picked, beaten):
    file = write(f"name,hat,beard,picked\nAda,1,1,{picked}\nBo,1,0,1\nCy,0,1,1\nDi,0,0,1\n")
    said = rerun("08", BOARD_FILE=str(file), OPTIONS={"columns": {"picked": "weight"}}).said
    assert ("beats the board's own questions" in said) == beaten


@pytest.mark.parametrize(
    "content, saved", [("solo\n", 0), ("ant 9\nbee 1\ncat 2\ndog 3\n$eel$ 0\nNuance 5\n", (55 - 40) / 20)]
)
def test_own_words(rerun, write, content, saved):
    result = rerun("09", draw=True, WORDS_FILE=str(write(content)))
    assert f"saves {saved:.2f} guesses" in result.captions["real_words_ecdf"]


@pytest.mark.parametrize(
    "secret, saying",
    [
        (" Favourite", "best takes 3: the, ant and 1 more"),
        ("favorite", "'favorite' is not in this list, so no strategy can find it.\nThe nearest word is 'favourite'."),
        ("zzz", "Nothing in it is close. Its commonest word is 'the'."),
    ],
)
def test_a_secret(rerun, write, secret, saying):
    file = write("term,length,uses\nant,3,5\nfavourite,9,1\nthe,3,20\n")
    options = {"word_column": "term", "count_column": "uses"}
    said = rerun("09", WORDS_FILE=str(file), OPTIONS=options, SECRET=secret, SHOWN=2).said
    assert saying in said
    assert ("takes" in said) != ("is not in this list" in said)


def test_the_stored_replay_is_fit_for_a_classroom():
    assert "best takes 16: of, for, in" in stored_text("09")
    assert not re.search("nude|nubile", stored_text("09"))  # later guesses on the way to "nuance"


def test_the_plain_word_strategies_agree_with_the_package():
    plain, chance = worked_examples("09"), random.Random(9)
    for size in list(range(1, 13)) * 5:
        weights = tuple(chance.choice([1, 1, 2, 3, 20]) for _ in range(size))
        words = dict(zip("abcdefghijkl", weights, strict=False))
        assert plain["knuth"](weights) == plain["solve"](weights)
        for strategy in "bisect", "halve weight", "best":
            total = plain["total"](weights, plain[strategy.replace(" ", "_")])
            assert total == halving.word_search(words, strategy=strategy).distribution.mean * sum(weights)


@pytest.mark.parametrize("number", OWN_SECTION)
def test_the_advice_on_saving_names_each_figure(number):
    code = "\n".join(cell.source for cell in cells(number, "code"))
    assert set(re.findall(r"halving\.show\(\s*(\w+)", code)) == {"figure"}
    assert sum(cell.source.count(SAVING) for cell in cells(number, "markdown")) == 1


def test_the_advice_on_saving_works(rerun, tmp_path, monkeypatch):
    result = rerun("01")
    monkeypatch.chdir(tmp_path)
    result.execute(SAVING, result.variables)
    assert (tmp_path / "name.pdf").read_bytes().startswith(b"%PDF")
