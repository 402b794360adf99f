"""Guess my number, against the honest host and the cheat."""

import pytest
from playwright.sync_api import expect

import halving
from halving import widgets
from halving._games.packing import source
from support.players import button, guess, guess_all, is_over, needs_browser, play_guessing, status

pytestmark = needs_browser


def run(tab, body, argument):
    """Run some JavaScript that uses search.js, with no game around it."""
    return tab.evaluate(f"(argument) => {{ {source('search.js')}\n{body} }}", argument)


def pictured(game):
    """Return the guesses in each picture: the reader's, and at the end bisection's."""
    labels = [picture.locator(".hg-label").all_text_contents() for picture in game.locator(".hg-picture").all()]
    return [tuple(int(label.replace(",", "")) for label in picture) for picture in labels]


def test_no_way_of_guessing_beats_the_cheat(tab):
    """Try every guess at every turn, wasted ones too, with each way that the host's coin can fall."""
    fewest_guesses = """
        const fewest = [0];
        for (let size = 1; size <= argument; size++) {
            const left = {start: 2n, stop: BigInt(size + 2)};
            const lengths = [];
            for (let place = 0n; place < left.stop + 2n; place++) {
                for (const coin of [0.25, 0.75]) {
                    const random = Math.random;
                    Math.random = () => coin;
                    const {reply, after} = takeStep(cheatingHost, left, {span: spanAt(place)});
                    Math.random = random;
                    if (reply === "found") lengths.push(1);
                    else if (sizeOf(after) < size) lengths.push(1 + fewest[sizeOf(after)]);
                }
            }
            fewest.push(Math.min(...lengths));
        }
        return fewest.slice(1);
    """
    assert run(tab, fewest_guesses, 130) == [halving.guesses_needed(size) for size in range(1, 131)]


def test_bisection_and_its_mean_agree_with_the_package(tab):
    sizes = [*range(1, 40), 1000, 267_751, 2**53 + 1, 2**64 - 1, 2**64, 10**100]
    play = """return argument.map(BigInt).map((size) => {
        const play = (host) => bisect(host, {start: 0n, stop: size}, (place) => ({span: spanAt(place)}));
        const guesses = play(honestHost(size / 3n)).map(({guess}) => String(guess.span.stop));
        return [guesses, play(cheatingHost).length, bisectionMean(size)];
    });"""
    for size, (guesses, against_cheat, mean) in zip(sizes, run(tab, play, list(map(str, sizes))), strict=True):
        assert tuple(map(int, guesses)) == halving.search_path(size, size // 3 + 1)
        assert against_cheat == halving.guesses_needed(size)
        assert mean == pytest.approx(float(halving.search_distribution(size).mean), abs=0.00501)


def test_any_number_can_be_the_secret(show, tab):
    show()  # which seeds the page
    draw = "return Array.from({length: 3000}, () => String(randomPlace(BigInt(argument))));"
    small = run(tab, draw, "3")
    assert [small.count(place) for place in "012"] == pytest.approx([1000] * 3, abs=100)
    large = list(map(int, run(tab, draw, str(10**30))))
    assert {place % 10 for place in large} == {place // 10**29 for place in large} == set(range(10))


def test_a_game_ends_beside_bisections(show):
    game = show(widgets.guessing_game(1000))
    guess(game, 1000)
    closing = play_guessing(game)
    yours, bisections = pictured(game)
    assert yours[0] == 1000
    assert bisections == halving.search_path(1000, yours[-1])
    assert closing.startswith(f"Yes, it is {yours[-1]}! You took {len(yours)} guesses.")
    expect(game).to_contain_text(f"It finds this number in {len(bisections)} guesses.")
    assert "cheated" not in game.inner_text()

    button(game, "New game").click()
    assert pictured(game) == []
    play_guessing(game)
    assert pictured(game)[0][-1] != yours[-1]


def test_beating_bisection_is_called_luck(show):
    game = show(widgets.guessing_game(7))
    game.page.evaluate("Math.random = () => 0")
    button(game, "New game").click()
    assert guess(game, 1) == "Yes, it is 1! You took 1 guess. That beats bisection's 3!"
    expect(game).to_contain_text("takes luck: over all 7 numbers, nobody can beat its mean of 2.43 guesses.")


def test_the_cheat_owns_up_only_at_the_end(show):
    honest, cheat = show(widgets.guessing_game(100), widgets.guessing_game(100, cheat=True)).all()
    assert cheat.inner_text() == honest.inner_text()
    assert "You took 7 guesses. Now I must own up." in play_guessing(cheat)
    expect(cheat).to_contain_text("50, 25, 12, 6, 3, 1. That is 6 misses, so nobody can win in fewer than 7 guesses.")
    expect(cheat).to_contain_text("You did as well as anyone can.")
    assert list(map(len, pictured(cheat))) == [7, 7]


def test_the_cheat_at_the_smallest_size_and_past_a_floats_digits(show):
    game = show(widgets.guessing_game(1, cheat=True))
    assert "You took 1 guess." in guess(game, 1)
    expect(game).to_contain_text("nowhere to dodge")

    game = show(widgets.guessing_game(2**64, cheat=True))
    assert guess(game, "2^63").startswith(f"My number is higher than {2**63:,}.")  # by one number
    assert guess(game, 2**63 + 2**62 + 1).startswith("My number is lower")


def test_the_picture_shows_what_each_guess_left(show):
    game = show(widgets.guessing_game(1000, cheat=True))
    guess_all(game, [200, 900, 880, 230, 260, 290, 860, 840, 820, 800, 520, 650, 730, 685, 706])
    assert game.locator(".hg-count").all_inner_texts()[:3] == ["800", "699", "679"]
    lane = game.locator(".hg-steps .hg-lane").nth(1)
    whole = lane.bounding_box()
    for paint, (first, last) in {".hg-out": (201, 1000), ".hg-left": (201, 899)}.items():
        bar = lane.locator(paint).bounding_box()
        assert bar["x"] - whole["x"] == pytest.approx(whole["width"] * (first - 1) / 1000, abs=0.5)
        assert bar["width"] == pytest.approx(whole["width"] * (last - first + 1) / 1000, abs=0.5)

    guess(game, 715)  # 707 to 729 were left, which is little enough to magnify
    assert game.locator(".hg-funnel > div").all_inner_texts() == ["707", "729"]
    assert game.locator(".hg-steps .hg-lane").last.locator(".hg-left.hg-tile").count() == 14


def test_a_wasted_guess_is_pointed_out_and_costs_a_turn(show):
    game = show(widgets.guessing_game(100, cheat=True))
    replies = guess_all(game, [10, 90, 10, 3, 95, 11])
    assert ["already knew that it is higher than 10." in reply for reply in replies[2:4]] == [True, True]
    assert "already knew that it is lower than 90." in replies[4]
    assert replies[5] == "My number is higher than 11. Guess 6 ruled out 1 of the 79 numbers left."
    assert game.locator(".hg-fence b").all_inner_texts() == ["12", "89"]


def test_text_that_is_no_guess_costs_no_turn(show):
    game = show(widgets.guessing_game(5000, cheat=True))
    for reply in guess_all(game, ["", "ten", "0", "-5", "5001", "2.5", "1.000", "1,5", "10^999", "<b>"]):
        assert reply == "That costs you no turn. Type a whole number from 1 to 5,000."
    guess_all(game, [" 1,000 ", "2e3", "2^12", "４０００"])
    assert pictured(game) == [(1000, 2000, 4096, 4000)]


@pytest.mark.parametrize("game", [widgets.guessing_game(1000), widgets.word_game()], ids=["number", "word"])
def test_the_box_stays_under_the_finger(show, game):
    game = show(game, style="font-family: Helvetica, Arial, sans-serif")
    entry = game.get_by_role("textbox")
    place = entry.bounding_box()
    for text in "500", "500", "mango", "mango", "?":
        entry.fill(text)
        button(game, "Guess").press("Enter")
        assert entry.bounding_box() == place
        expect(entry).to_be_focused()
    assert not is_over(game)
    assert status(game).inner_text().startswith("That costs you no turn")
