"""The size explorer and the opening explorer."""

import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

import halving
from halving import widgets
from halving._games import opening
from support.boards import yes_sets
from support.players import needs_browser, status

pytestmark = needs_browser


def type_sizes(game, texts):
    script = """(root, texts) => texts.map((text) => {
        root.querySelector("input").value = text;
        root.querySelector("input").dispatchEvent(new Event("change"));
        return [root.querySelector("[role=status]").textContent, [...root.querySelectorAll("rect")].map((bar) => bar.textContent)];
    })"""  # noqa: E501
    return game.evaluate(script, texts)


def test_the_size_box_reads_sizes_as_people_type_them(show):
    sizes = {"10^12": 10**12, "1e6": 10**6, "1,000,000": 10**6, "1 000 000": 10**6, "1\u202f024": 1024, " 7 ": 7}
    sizes |= {"2**10": 1024, "2^20 - 1": 2**20 - 1, "1.1E6": 1_100_000, "267_751": 267_751, "1": 1, "３": 3}
    for size, (text, bars) in zip(sizes.values(), type_sizes(show(widgets.size_explorer()), list(sizes)), strict=True):
        lengths = halving.search_distribution(size)
        mean = {1: "1 guess", 3: "5/3 = 1.6667 guesses", 7: "17/7 = 2.4286 guesses"}.get(size)
        mean = mean or f"{float(lengths.mean):.4f} guesses"  # a long fraction is left out
        assert re.match(rf"{size:,} words?: mean {mean}, at most {lengths.worst},", text)
        assert [int(bar.split()[2].replace(",", "")) for bar in bars] == list(lengths.counts.values())


def test_the_size_box_refuses_nonsense(show):
    texts = ["", "many", "0", "-5", "1.5", "1.000", "1,5", "12,34", "1e13", "10^999", "1e-3", "1.25e1", "10⁶", "0x10"]
    for text, bars in type_sizes(show(widgets.size_explorer()), texts):
        assert "Type a whole number from 1 to 10^12" in text and not bars


def test_the_size_slider_and_the_bars(show):
    game = show(widgets.size_explorer(7))
    heights = [bar.bounding_box()["height"] for bar in game.locator("rect").all()]
    assert heights == pytest.approx([heights[0] * count for count in (1, 2, 4)], rel=0.01)
    levels = game.locator(".hg-curve").evaluate_all("all => all.map((line) => line.y2.baseVal.value)")[::2]
    assert (levels[0] - levels[2]) / (levels[0] - levels[1]) == pytest.approx((7 - 1) / (3 - 1))
    game.get_by_role("slider").press("End")
    expect(game.get_by_role("textbox")).to_have_value("1,000,000,000,000")


def test_the_opening_explorer(show, classic):
    game = show(widgets.opening_explorer(classic, first="Earrings"))
    expect(status(game)).to_contain_text(re.compile(r"21/4 = 5\.2500 .* 0\.5417 more"))
    placed = "all => all.map((node) => [node.getBoundingClientRect().y, node.innerText.split(/\\s+/)])"
    rows = sorted(game.locator(".hg-node:has(b)").evaluate_all(placed))
    tree = halving.optimal_tree(classic, first="earrings").to_frame()
    assert [words for _, words in rows] == [[route.split()[-1], name, str(n)] for name, n, route in tree.itertuples()]
    assert game.locator("option").count() == 22
    game.get_by_label("Opening").select_option("big mouth")
    expect(status(game)).to_contain_text(re.compile("Mean 113/24 .* No opening here does better"))


def test_the_opening_explorer_weighs_faces(show, classic):
    game = show(widgets.opening_explorer(classic.weighted(dict.fromkeys(yes_sets(classic)["female"], 5))))
    expect(game.get_by_label("Opening")).to_have_value("female")
    expect(status(game)).to_contain_text(f"Weighted mean {Fraction(186, 44)} ")


@pytest.mark.parametrize("limit", ["MOST_LEAVES", "MOST_SECONDS"])
def test_a_large_board_offers_fewer_openings_and_says_so(show, classic, monkeypatch, limit):
    monkeypatch.setattr(opening, limit, 0)
    game = show(widgets.opening_explorer(classic, first="hat"))
    assert game.locator("option").all_inner_texts() == ["hat (4.92)", "big mouth (4.71)"]
    expect(game).to_contain_text("2 of its 22 openings")
