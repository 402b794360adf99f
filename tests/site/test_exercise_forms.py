"""The box under each exercise gives the verdicts that `halving.check` gives."""

import json
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from halving.exercises.checking import judge, keys
from halving.exercises.values import Key
from support.players import needs_browser
from support.sample_keys import KEYS, TYPED
from support.site_pages import CHAPTERS, browser, opened  # noqa: F401
from support.tutorial import exercises_of

# ruff: noqa: F811
pytestmark = [pytest.mark.site, needs_browser]

VERDICTS = """(form, texts) => texts.map(text => {
    form.answer.value = text;
    form.requestSubmit();
    return form.querySelector("[role=status]").textContent;
})"""


def as_text(key, answer):
    return ", ".join(f"{item}%" if key["percent"] else str(item) for item in answer)


def attempts(key):
    """Return each right answer, each likely mistake, some near misses, and all that the sample keys are tried with."""
    answers = key["right"] + [mistake for mistake, _ in key["mistakes"]]
    for step in -1, -0.006, 0.004, 0.04, 1:
        answers.append([item if isinstance(item, str) else round(item + step, 4) for item in key["right"][0]])
    return [*(as_text(key, answer) for answer in answers), *key["choices"], *(text for _, text, _ in TYPED)]


@pytest.mark.parametrize("number", [number for number in CHAPTERS if number != "00"])
def test_the_books_exercises(browser, number):
    typed = [exercise.number for exercise in exercises_of(number) if "cases" not in exercise.settings]
    with opened(browser, CHAPTERS[number]) as page:
        forms = page.locator("form.exercise").all()
        assert forms and "Waiting for" not in page.locator("article").inner_text()
        html = page.content()
        for name, form in zip(typed, forms, strict=True):
            key = keys()[name]
            texts = attempts(key)
            assert f"answer to {name} " in form.inner_text()
            assert key["mistakes"][0][1] not in html
            verdicts = form.evaluate(VERDICTS, texts)
            assert verdicts[0] == "✓ Right."
            assert verdicts == [str(judge(key, text)) for text in texts]


def test_every_kind_of_key(browser):
    with opened(browser, CHAPTERS["10"]) as page:
        form = page.locator("form.exercise").first
        for name, text, words in TYPED:
            hidden = b64encode(json.dumps(vars(Key(**KEYS[name]))).encode()).decode()
            form.evaluate("(form, key) => { form.dataset.key = key; }", hidden)
            assert form.evaluate(VERDICTS, [text]) == [words], (name, text)


def test_by_keyboard(browser):
    with opened(browser, CHAPTERS["10"]) as page:
        box = page.get_by_label("Your answer to 10.1")
        verdict = page.locator("form.exercise").first.get_by_role("status")
        box.focus()
        page.keyboard.type("1\n")
        expect(verdict).to_have_text("✗ Higher than 1.")
        expect(box).to_be_focused()

        box.fill("3")
        page.keyboard.press("Tab")
        page.keyboard.press("Space")
        expect(verdict).to_have_text("✓ Right.")
        box.fill("30")
        expect(verdict).to_be_empty()
