"""Wordle's colours, our word list, and the advice."""

import math
import random
import tomllib
import unicodedata
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

import halving
from halving import wordle

RHYMES = dict.fromkeys(["batch", "catch", "hatch", "latch", "match", "patch", "watch"], 1)
WITH_PROBE = RHYMES | {"blimp": 0}


def colours(guess, secret):
    spare = Counter(theirs for mine, theirs in zip(guess, secret, strict=True) if mine != theirs)
    row = ""
    for mine, theirs in zip(guess, secret, strict=True):
        row += "G" if mine == theirs else "Y" if spare[mine] > 0 else "."
        spare[mine] -= mine != theirs
    return row


def number(row):
    return int(row.translate(str.maketrans(".YG", "012")), 3)


def follow(secret, **options):
    """Return the turns that the advice plays."""
    played = {}
    while guess := wordle.advise(played, **options).guess:
        assert guess not in played
        played[guess] = colours(guess, secret)
    return played


def after_misses(turns, words, **options):
    """Return the advice after some guesses that tell nothing."""
    return wordle.advise({letter * 5: "....." for letter in "jqxyzv"[:turns]}, words=words, **options)


@pytest.fixture(scope="module")
def ours():
    return wordle.advise({}).chances


@pytest.mark.parametrize("length, letters", [(1, "ab"), (5, "abc"), (6, "aéñя"), (11, "ab"), (20, "ab")])
def test_the_table_agrees_with_plain_colours(length, letters):
    chance = random.Random(length)
    secrets = ["".join(chance.choices(letters, k=length)) for _ in range(25)]
    guesses = secrets + ["".join(chance.choices(letters + "z", k=length)) for _ in range(10)]
    assert wordle.table(guesses, secrets).tolist() == [[number(colours(g, s)) for s in secrets] for g in guesses]


@pytest.mark.parametrize(
    "guess, secret, row",
    [
        ("speed", "erase", "Y.YY."),
        ("allee", "hello", ".YGY."),
        ("eerie", "these", "Y...G"),
        ("λογος", "σωστα", "....Y"),
        ("ΛΟΓΟΣ", "σωστα", "....Y"),
        ("שלום", "מלכה", ".G.Y"),
        ("KIRIK", "kırık", "GGGGG"),
        ("KİRİK", "kırık", "G.G.G"),
        ("İZMİR".lower(), "izmir", "GGGGG"),
        ("CIVIL", "civil", "GGGGG"),
        (unicodedata.normalize("NFD", "CAFÉ"), "café", "GGGG"),
        ("cafe", "café", "GGG."),
        ("사람", "바람", ".GGGG"),
        (unicodedata.normalize("NFD", "사람"), "마을", ".GY.Y"),
    ],
)
def test_what_counts_as_the_same_letter(guess, secret, row):
    assert wordle.table([guess], [secret]).item() == number(row)
    assert list(wordle.advise({guess: row}, words=[secret], accents=True).chances.index) == [secret]


def test_our_list_has_no_names_or_obscenities_but_keeps_ordinary_words(ours):
    labels = tomllib.loads((Path(__file__).parents[2] / "tools/word_list_labels.toml").read_text(encoding="utf-8"))
    assert set(ours.index) & {"nikon", "bogon", *labels["names"].split(), *labels["offensive"].split()} == set()
    assert {"humor", "labor", "odour", "intro", *labels["awkward"].split()} <= set(ours.index)
    assert ours["table"] > ours["cared"] == ours["cares"] and ours["table"] == ours["bonus"] > ours["xylyl"]
    assert ours.is_monotonic_decreasing and math.isclose(ours.sum(), 1)


def test_the_advice_on_our_list_is_what_chapter_12_measured():
    """If this game changes, measure again with tools/benchmarks/wordle.py, for the chapter and performance.md."""
    assert list(follow("humor")) == ["raise", "count", "furor", "humor"]


def test_every_word_that_fits_is_given(ours):
    advice = wordle.advise({"tares": "....Y", "moist": ".Y.G."})
    fits = [word for word in ours.index if (colours("tares", word), colours("moist", word)) == ("....Y", ".Y.G.")]
    assert list(advice.chances.index) == fits and len(fits) > 3
    assert advice.chances.to_dict() == pytest.approx((ours[fits] / ours[fits].sum()).to_dict())
    assert len({advice.guess, *advice.others}) == 4


def test_the_guess_has_the_least_cost(ours):
    chance = random.Random(12)
    for _ in range(5):
        words = {word: chance.randint(1, 9) for word in chance.sample(list(ours.index), 30)}
        whole = sum(words.values())
        costs = {}
        for guess in words:
            groups = Counter()
            for secret, weight in words.items():
                groups[colours(guess, secret)] += weight
            bits = sum(weight * math.log2(groups[colours(guess, secret)] / weight) for secret, weight in words.items())
            costs[guess] = 1 - words[guess] / whole + 0.42 * bits / whole
        advice = wordle.advise({}, words=words)
        assert [costs[word] for word in [advice.guess, *advice.others]] == pytest.approx(sorted(costs.values())[:4])


def test_the_last_turns_play_not_to_lose():
    words = {"batch": 30, "latch": 2, "match": 2, "patch": 2, "blimp": 0}
    assert [after_misses(turns, words).guess for turns in (3, 4, 5)] == ["batch", "blimp", "batch"]
    assert [after_misses(turns, WITH_PROBE).guess for turns in (3, 5)] == ["blimp", "batch"]
    assert str(after_misses(6, words)).startswith("The 6 turns are over.")


def test_hard_mode_uses_every_letter_found():
    guesses = [wordle.advise({"hatch": ".GGGG"}, words=WITH_PROBE, hard=hard).guess for hard in (False, True)]
    assert guesses == ["blimp", "batch"]
    words = ["".join(letters) for letters in product("abc", repeat=5)]
    for secret, opener in product(words[::40], ["aabbc", "ccaca"]):
        row = colours(opener, secret)
        advice = wordle.advise({opener: row}, words=words, hard=True)
        found = Counter(letter for letter, colour in zip(opener, row, strict=True) if colour != ".")
        for guess in {advice.guess, *advice.others} - {None}:
            assert found <= Counter(guess)
            assert all(guess[i] == opener[i] for i in range(5) if row[i] == "G")


def test_what_the_reader_sees():
    assert str(wordle.advise({"hatch": ".GGGG"}, words={"match": 2000, "latch": 10, "patch": 0, "blimp": 5})) == (
        'Turn 2 of 6: guess "match". Runners-up: latch, patch.\n'
        "Still possible in the list: 1 likely word and 2 rarer ones.\n"
        "match (over 99%), latch (under 1%), patch (under 1%)"
    )


def test_solved_even_by_a_word_that_the_list_lacks():
    advice = wordle.advise({"pitch": ".GGGG", "ditch": "GGGGG"}, words=RHYMES)
    assert (advice.guess, advice.others, str(advice)) == (None, (), 'Solved: "ditch".')


def test_a_word_of_no_weight_is_advised_when_nothing_else_fits():
    assert wordle.advise({"catch": "....."}, words=WITH_PROBE).chances.to_dict() == {"blimp": 1}


def test_turns_as_people_type_them():
    typed = [{"clamp": "Y.Y.."}, {"Clamp ": "y-y--"}, {"CLAMP": "🟨⬛🟨⬜⬜\ufe0f"}, {"clamp": "Y x Y _ _"}]
    typed += [[("clamp", "Y.Y..")], [["clamp", "🟦⬛🟦⬛⬛"]], zip(["clamp"], ["Y.Y.."], strict=True)]
    assert {tuple(wordle.advise(played, words=RHYMES).chances.index) for played in typed} == {
        ("batch", "hatch", "watch")
    }


def test_orange_is_the_right_place_and_blue_is_elsewhere():
    assert list(wordle.advise([("clamp", "🟧⬜🟦⬜⬜")], words=RHYMES).chances.index) == ["catch"]


def test_a_guess_played_twice_takes_two_turns():
    words = {"batch": 30, "latch": 2, "match": 2, "patch": 2, "blimp": 0}
    played = [(letter * 5, ".....") for letter in "jqxyy"]
    advice = wordle.advise(played, words=words)
    assert (advice.turn, advice.guess) == (6, "batch")
    assert wordle.advise({"jjjjj": ".....", "JJJJJ": "....."}, words=words).turn == 3


def test_a_game_of_sums_has_digits_and_signs():
    assert wordle.advise([("9-6=3", "...GG")], words=["1+2=3", "5-1=4"]).guess == "1+2=3"


def test_words_are_listed_only_if_the_secret_is_likely_among_those_shown(ours):
    assert str(wordle.advise([])).splitlines()[1:] == [
        "Still possible in the list: 2,895 likely words and 8,254 rarer ones."
    ]
    assert str(wordle.advise([], words=ours.index[:20])).endswith("(5%) and 8 more")
    assert "%" not in str(wordle.advise([], words=ours.index[:30]))


@pytest.mark.parametrize(
    "turn, words, ignored, counted",
    [
        (("sinal", ".G.GY"), ["limão", "pilar", "sinal", "verde"], ["limão", "pilar"], ["pilar"]),
        (("mode", "...."), ["café", "chat"], ["chat"], ["café", "chat"]),
        (("été", "G.."), ["eau", "ami"], ["eau"], []),
        (("ελα", "G.."), ["έχω", "εγώ"], ["έχω", "εγώ"], ["εγώ"]),
        (("мед", ".G."), ["пёс", "лес"], ["пёс", "лес"], ["лес"]),
    ],
)
def test_accents_are_asked_about_when_they_change_what_fits(turn, words, ignored, counted):
    with pytest.raises(halving.Refusal, match="accents=False if it takes . for ., or accents=True"):
        wordle.advise([turn], words=words)
    assert list(wordle.advise([turn], words=words, accents=False).chances.index) == ignored
    if counted:
        assert list(wordle.advise([turn], words=words, accents=True).chances.index) == counted


def test_accents_are_not_asked_about_when_they_change_nothing():
    assert wordle.advise([("pilar", "....Y")], words=["limão", "verde"]).guess == "verde"
    assert wordle.advise([("canon", "GG.G.")], words=["cañox", "canoa"]).guess == "cañox"  # ñ is never n


def test_a_game_that_ignores_accents_is_played_to_the_end():
    words = ["sábia", "sabiá", "limão", "união", "órgão", "poção", "pilar", "sinal"]
    assert wordle.advise([], words=words, accents=False).chances["sábia"] == 2 / 8
    for secret, hard in product(words, [False, True]):
        played = []
        while guess := wordle.advise(played, words=words, accents=False, hard=hard).guess:
            played.append((guess, colours(wordle.without_accents(guess), wordle.without_accents(secret))))
            assert len(played) <= 3


def test_a_list_in_any_form():
    counts = {"CAFÉ": 1, unicodedata.normalize("NFD", "café"): 2, "Bébé": 1}
    for words in counts, halving.WordList(counts), wordle.advise({}, words=counts).chances:
        assert wordle.advise({}, words=words).chances.to_dict() == {"café": 0.75, "bébé": 0.25}
    assert wordle.advise({}, words=["Cat", "cat", "dog"]).chances.to_dict() == {"cat": 0.5, "dog": 0.5}
    assert list(wordle.advise({}, words=["KIRIK", "İZMİR"]).chances.index) == ["kırık", "izmir"]


def test_fifteen_thousand_words():
    words = random.Random(12).sample(["".join(letters) for letters in product("αβγδεζηθ", repeat=5)], 15_000)
    advice = wordle.advise({}, words=words)
    assert len(advice.chances) == 15_000 and len(set(advice.guess)) >= 4  # repeated letters tell less


@pytest.mark.parametrize(
    "played, options, saying",
    [
        ({"batch": "GGGGY"}, {}, "^No word fits.* of 'batch'.*missing from the list.$"),
        ([("raise", "G...."), ("round", ".....")], {}, "Any turn so far may hold a slip.* 'raise', 'round'"),
        ([("raise", "....."), ("RAISE", "..Y..")], {}, "'raise' has two different replies, ..... and ..Y.."),
        ({"raise": ".....", "Raise": "GGGGG"}, {}, "two different replies"),
        ({"raise": "..B.."}, {}, "B could be black or blue"),
        ({"raise": "obb.."}, {}, "B could be black or blue"),
        ({"raise": "🟩🟧⬛⬛⬛"}, {}, "orange or blue one could mean two things"),
        ({"raise": "🟨⬛⬛⬛⬛", "court": "🟦🟦🟦🟦🟦"}, {}, "orange or blue one could mean two things"),
        ({"ra1se": "....."}, {}, "holds '1'"),
        ({"r\N{CYRILLIC SMALL LETTER A}ise": "....."}, {}, "cyrillic small letter a.*not in the alphabet"),
        ({"ra se": "GGGGG"}, {}, "holds ' '"),
        (("raise", "..Y.G"), {}, "'raise' is not a pair"),
        ([], {"accents": "no"}, "accents must be True or False"),
        ({"batch": "GGG"}, {}, "needs 5 colours"),
        ({"batch": "GGGGR"}, {}, "G for the right place"),
        ({"bat": "..."}, {}, "a word of 5 letters"),
        ("batch .GGGG", {}, "Give the turns played like"),
        ({}, {"hard": "no"}, "True or False"),
        ({}, {"words": "words.txt"}, "Give a list of words, not 'words.txt'"),
        ({}, {"words": []}, "Give 1 to 50,000 words"),
        ({}, {"words": {"batch": 0}}, "not all with a count of 0"),
        ({}, {"words": {"batch": -1}}, "The count of 'batch'"),
        ({}, {"words": [*RHYMES, "tree"]}, "one length.*remove 'tree'"),
        ({}, {"words": ["a" * 21]}, "must have 1 to 20"),
    ],
)
def test_advice_that_is_refused(played, options, saying):
    with pytest.raises(halving.Refusal, match=saying):
        wordle.advise(played, **options)


def test_when_no_word_fits_the_likeliest_slips_are_named():
    assert colours("crate", "plant") == "..GY."
    with pytest.raises(halving.Refusal, match=r"A word would fit .*if 'crate' was '\.\.GY\.'"):
        wordle.advise([("crate", "..YY."), ("talon", colours("talon", "plant"))])

    played = [("hatch", ".GGGG"), ("blimp", "....."), ("blimp", ".....")]
    with pytest.raises(halving.Refusal) as refusal:
        wordle.advise(played, words={"latch": 1, "patch": 3, "plumb": 9})
    assert "if 'blimp' was '....Y', or if 'blimp' was '.Y...'. If" in str(refusal.value)


def test_no_slip_is_named_if_one_colour_would_not_do():
    with pytest.raises(halving.Refusal, match="of 'hatch'. If your turns are right"):
        wordle.advise([("hatch", ".....")], words=RHYMES)


@pytest.mark.parametrize("typed", ["…YG", "⬛⬛⬛🟨🟩\n", "\t. . .\N{NO-BREAK SPACE}Y G"])
def test_colours_as_a_phone_types_or_pastes_them(typed):
    assert wordle.advise([("crate", typed)], words=["tilde", "crate"]).guess == "tilde"


def test_a_table_that_is_refused():
    with pytest.raises(halving.Refusal, match="1 to 250,000,000 replies"):
        wordle.table(["batch"] * 16_000, ["batch"] * 16_000)


def test_one_turkish_word_does_not_make_a_list_turkish():
    words = ["raise", "night", "light", "right", "sight", "might", "fight", "balık"]
    assert list(wordle.advise({"NIGHT": ".GGGG"}, words=words).chances.index) == words[2:7]
