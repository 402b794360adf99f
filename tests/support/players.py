"""Play the games as a reader would, in Chromium. Each player takes a game's root, and plays it to the end."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
needs_browser = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("HALVING_REQUIRE_BROWSER"), reason="no Chromium on PATH"
)
AMOUNT = re.compile(r": (-?[\d.]+)( to .+| or more)?")  # ": 13", ": 34 to 40" or ": 75 or more"
expect.set_options(timeout=120_000)  # on a busy machine, a long page can miss the usual 5 s


def button(game, label):
    return game.get_by_role("button", name=label, exact=True)


def status(game):
    return game.get_by_role("status")


def is_over(game):
    return game.get_attribute("data-over") is not None


def play_number(game, secret=1):
    """Return the closing words."""
    while not is_over(game):
        asked = int(status(game).locator("b").inner_text().replace(",", ""))
        button(game, "Lower" if secret < asked else "Higher" if secret > asked else "Correct").click()
    expect(status(game)).to_contain_text(f"Your number is {secret:,}, found in")
    return status(game).inner_text()


def guess(game, text):
    """Type a guess, and return the host's words."""
    game.get_by_role("textbox").fill(str(text))
    game.get_by_role("textbox").press("Enter")
    return status(game).text_content()


def guess_all(game, texts):
    """Make several guesses, far faster than real typing, and return the host's words after each."""
    script = """(root, texts) => texts.map((text) => {
        const entry = root.querySelector("input");
        entry.value = text;
        entry.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        return root.querySelector("[role=status]").textContent;
    })"""
    return game.evaluate(script, list(map(str, texts)))


def play_guessing(game):
    """Guess halfway between the bounds until the number is found, and return the closing words."""
    halfway = """(root) => {
        const [low, high] = [...root.querySelectorAll(".hg-fence b")].map((b) => b.textContent.replaceAll(",", ""));
        return (BigInt(low) + BigInt(high)) / 2n;
    }"""
    return _guess_to_the_end(game, halfway)


def play_word(game):
    """Follow the hints until the word is found, and return the closing words."""
    hinted = """(root) => {
        [...root.querySelectorAll("button")].find((button) => button.textContent === "Hint").click();
        return root.querySelector("[role=status] b").textContent;
    }"""
    return _guess_to_the_end(game, hinted)


def _guess_to_the_end(game, choose):
    """Type the first guess that a script chooses. The page makes the rest itself, which is far faster."""
    guess(game, game.evaluate(f"(root) => String(({choose})(root))"))
    game.evaluate(f"""(root) => {{
        const entry = root.querySelector("input");
        for (let turn = 0; turn < 400 && !entry.disabled; turn++) {{
            entry.value = ({choose})(root);
            entry.dispatchEvent(new KeyboardEvent("keydown", {{key: "Enter"}}));
        }}
    }}""")
    closing = status(game).text_content()
    assert closing.startswith("Yes, it is")
    return closing


def says_yes(lines, question):
    """Read an answer off a card, where "age: 30 to 39" says yes to "age: at least 20" and to "age: at least 30"."""
    if question in lines:
        return True
    topic, is_threshold, least = question.rpartition(": at least ")
    amounts = [AMOUNT.fullmatch(line.removeprefix(topic)) for line in lines if is_threshold]
    return any(float(amount[1]) >= float(least) for amount in amounts if amount)


def play_face(game, seat=0):
    """Think of a face, answer from what its card says, and return the closing words."""
    name, *lines = game.locator(".hg-card").nth(seat).locator(".hg-name, .hg-words > div").all_text_contents()
    while not is_over(game):
        question = status(game).locator("b").inner_text().removesuffix("?")
        button(game, "Yes" if says_yes([*lines, f"Is it {name}"], question) else "No").click()
    expect(status(game)).to_contain_text(f"Your face is {name}, found in")
    expect(game.locator(".hg-card:not(.hg-down) .hg-name")).to_have_text(name)
    return status(game).inner_text()


def play_duel(game):
    """Ask the first useful question until one face is left, name it, and return the closing words."""
    while not is_over(game):
        useful = game.locator(".hg-ask[aria-disabled=false]")
        (useful.first if useful.count() else button(game, "Name it")).click()
    expect(status(game)).to_contain_text(re.compile("You win!|The computer wins."))
    return status(game).inner_text()


def play_size(game):
    game.get_by_role("textbox").fill("10^12")
    game.get_by_role("textbox").press("Enter")
    expect(status(game)).to_contain_text(re.compile("1,000,000,000,000 words: .* at most 40"))
    expect(game.locator("svg rect")).to_have_count(40)


def play_opening(game):
    menu = game.get_by_role("combobox")
    for opening in menu.locator("option").evaluate_all("all => [all[0].value, all.at(-1).value]"):
        menu.select_option(opening)
        expect(game.locator(".hg-fork").first).to_contain_text(opening)
        expect(status(game)).to_contain_text("questions, at most")


PLAYERS = {
    "number": play_number,
    "face": play_face,
    "duel": play_duel,
    "size": play_size,
    "opening": play_opening,
    "guessing": play_guessing,
    "word": play_word,
}


def play_all(page):
    """Play every game on a page, or within one part of it, and return their kinds."""
    kinds = []
    for game in page.locator(".halving-game").all():
        expect(status(game)).to_be_visible()
        kinds.append(game.get_attribute("data-game"))
        PLAYERS[kinds[-1]](game)
    return kinds
