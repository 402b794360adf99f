"""The lesson pack: the teacher's answers are right, and the worksheet gives none of them away."""

import re
from itertools import chain

from matplotlib.text import Text

import halving
from halving import plots
from support.tutorial import ROOT

NOTES, WORKSHEET = (
    (ROOT / "docs/classroom" / name).read_text(encoding="utf-8") for name in ("lesson.md", "worksheet.md")
)


def rows(text):
    return [line.strip("| ").split(" | ") for line in text.splitlines() if re.match(r"\| \d", line)]


def opening(yes, faces=24):
    return [yes, faces - yes, f"{(yes**2 + (faces - yes) ** 2) / faces:.1f}"]


def best_play(rules):
    game = halving.duel(4, rules=rules)
    return [game.best_move(4, 2), game.chance(4, 2)]


def test_the_answers(classic):
    yeses, words = classic.to_frame().sum(), halving.search_distribution(267_751)
    tree, million, ten = halving.optimal_tree(classic), halving.guesses_needed(10**6), halving.search_lengths(10)
    mean, best = f"{float(tree.distribution.mean):.2f}", (yeses - 12).abs().idxmin()
    expected = [
        [halving.guesses_needed(100)],
        [", ".join(str(halving.capacity(guesses)) for guesses in range(1, 6)), f"{halving.capacity(10):,}"],
        [million, f"{halving.capacity(million):,}", f"{halving.capacity(million - 1):,}"],
        [", ".join(map(str, ten)), ten.mean(), f"{float(words.mean):.2f}", words.worst],
        [mean],
        [*opening(yeses["earrings"]), best, *opening(yeses[best]), min(opening(n)[2] for n in yeses.drop(best))],
        [mean, *chain(*((faces, length) for length, faces in tree.distribution.counts.items()))],
        [*best_play("narrow"), *best_play("guess")],
    ]
    printed = [re.findall(r"\*\*(.+?)\*\*", " ".join(row)) for row in rows(NOTES.split("## Answers")[1])]
    assert printed == [list(map(str, answer)) for answer in expected]


def test_the_plan_fills_an_hour_and_covers_the_worksheet():
    plan = rows(NOTES.split("## Answers")[0])
    assert sum(int(minutes) for minutes, _, _ in plan) == 60
    assert ", ".join(questions for _, questions, _ in plan).split(", ") == re.findall(r"(?m)^\*\*(\d)\.", WORKSHEET)


def test_the_worksheet_has_no_spoilers_and_suits_paper():
    assert not re.findall(r"(?i)twenty|\b20\b|17\.0|4\.7|1,023|big mouth|middle|halv|click|\$|\]\(", WORKSHEET)


def test_the_strategy_card_keeps_the_mean_to_itself(classic):
    figure = plots.strategy_card(halving.optimal_tree(classic)).figure
    printed = " ".join(text.get_text() for text in figure.findobj(Text) if text.get_visible())
    assert "big mouth" in printed and not re.findall(r"4\.7|average|mean|at most", printed)


def test_the_cheats_ranges_are_the_larger_sides():
    left = [100]
    while left[-1] > 1:
        left.append(min(max(below, left[-1] - 1 - below) for below in range(left[-1])))
    said = re.search(r"take (100 numbers down to [\d,\s]+and 1)\.", NOTES)[1]
    assert re.findall(r"\d+", said) == list(map(str, left))
