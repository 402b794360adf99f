"""From a column of a known kind to its questions.

A question's mask has a bit for each face that answers yes. Each function returns how the column was understood, in
words, and then each question with its mask.
"""

from collections.abc import Sequence

from halving._checks.numbers import Weight
from halving._checks.wording import listed
from halving.guesswho.masks import mask_of
from halving.reading.answers import ANSWERS, MARKS
from halving.reading.columns import WHOLE_NUMBER, Column
from halving.reading.doubts import Reading
from halving.reading.kinds import FEW_NUMBERS
from halving.reading.labels import lists_of
from halving.reading.numbers import read_numbers

Questions = tuple[str, dict[str, int]]

PLAIN_YESES = MARKS - {"s", "j"}  # those two are more often a size or an initial


def _masks(faces: Sequence[Sequence[str]]) -> dict[str, int]:
    """Return the mask of the faces that have each label, given each face's labels."""
    masks: dict[str, int] = {}
    for face, labels in enumerate(faces):
        for label in filter(None, labels):
            masks[label] = masks.get(label, 0) | 1 << face
    return masks


def _in_rising_order(masks: dict[str, int], column: Column, reading: Reading) -> dict[str, int]:
    """Return the masks of labels that are numbers, from the least, with each number written in one way."""
    texts = list(masks)

    def where(place: int) -> str:
        last_face = masks[texts[place]].bit_length() - 1
        return column.where(last_face)

    rising: dict[Weight, int] = {}
    for number, text in sorted(zip(read_numbers(texts, where, reading), texts, strict=True)):
        rising[number] = rising.get(number, 0) | masks[text]
    return {str(number if isinstance(number, int) else float(number)): mask for number, mask in rising.items()}


def _yes_or_no(column: Column, reading: Reading) -> Questions:
    """One question: "glasses"."""
    yes, no = column.yes_and_no or column.pair
    mark = next(iter(column.tally), "")
    is_one_mark = column.has_blanks and len(column.tally) == 1 and (mark == "o" or mark not in ANSWERS)
    if is_one_mark:  # the reader has said that it is a yes, though it is not one that we know
        yes = mark
        no = ""
    for value in column.tally:
        if value not in (yes, no):
            reading.mend(column.not_an_answer(value))

    noes = f"{no} or blank" if no and column.has_blanks else no or "blank"
    summary = "yes/no" if (yes, noes) == ("yes", "no") else f"yes/no: {yes} is yes, {noes} is no"
    return summary, {column.label: mask_of([value == yes for value in column.values])}


def _at_least(column: Column, reading: Reading) -> Questions:
    """A question for each number, "age: at least 34", unless every face would answer yes."""
    masks = _in_rising_order(_masks([[value] for value in column.values]), column, reading)
    least = next(iter(masks), "")
    greatest = next(reversed(masks), "")
    questions = {}
    at_least = sum(masks.values())
    for number, mask in masks.items():
        if number != least or column.has_blanks:
            questions[f"{column.label}: at least {number}"] = at_least
        at_least ^= mask

    if column.has_blanks:
        reading.notes.append(f"The {column.title} has blanks, which answer no to each of its questions.")
    return f'numbers from {least} to {greatest}, asked as "at least"', questions


def _by_label(column: Column, kind: str, reading: Reading) -> Questions:
    """A question for each label, "hair: blond". Where every face has one of two labels, one question will do."""
    is_list = kind == "list" or column.has_lists
    masks = _masks(lists_of(column) if is_list else [[value] for value in column.values])
    if kind == FEW_NUMBERS or all(map(WHOLE_NUMBER.fullmatch, masks)):
        masks = _in_rising_order(masks, column, reading)

    if len(masks) == 2 and not column.has_blanks and not is_list:
        yes, no = sorted(masks, key=lambda label: label not in PLAIN_YESES)
        return f"two values: {yes} is yes, {no} is no", {f"{column.label}: {yes}": masks[yes]}
    summary = f"{'any of' if is_list else 'category'}: {listed(masks)}"
    if column.has_blanks:
        summary += "; blank is none of them"
    return summary, {f"{column.label}: {label}": mask for label, mask in masks.items()}


def questions_of(column: Column, kind: str, reading: Reading) -> Questions:
    """Return how a column is understood, and its questions."""
    if kind == "yes/no":
        return _yes_or_no(column, reading)
    if kind == "number":
        return _at_least(column, reading)
    return _by_label(column, kind, reading)
