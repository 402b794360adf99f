"""Labels in a board's cells: several to a cell, and slips of the hand among them."""

import re
from collections import Counter
from difflib import get_close_matches

from halving._checks.names import comparable
from halving.reading.columns import DIGIT, Column
from halving.reading.doubts import Reading

COMMA = re.compile(r"[,;]")
ANY_SEPARATOR = re.compile(r"[,;|&]|(?<=\D)/| and ")  # "cat, dog" or "cat/dog", but not 1/2
LINE_END = re.compile(r"\n")  # which is how cell_text joins the items of a real list
STRAY_MARKS = "\"'‘’“”."
LONGEST_LABEL = 60  # anything longer is a sentence, in which no slips are looked for


def items_in(cell: str, between: re.Pattern[str]) -> list[str]:
    """Return the different items of a cell."""
    return [item for item in dict.fromkeys(map(comparable, between.split(cell))) if item]


def lists_of(column: Column) -> list[list[str]]:
    """Return each face's items. Where commas do the separating, "salt and vinegar" is one item."""
    between = LINE_END if column.has_lists else COMMA if column.mostly(COMMA) else ANY_SEPARATOR
    items = {cell: items_in(cell, between) for cell in set(column.cells)}
    return [items[cell] for cell in column.cells]


def shortenings(label: str) -> set[str]:
    """Return a label, and all that it becomes if one letter is dropped.

    Two labels share one of these if a letter was added, dropped, changed or swapped with its neighbour.
    """
    return {label} | {label[:place] + label[place + 1 :] for place in range(len(label))}


def check_spelling(column: Column, faces: list[list[str]], reading: Reading) -> None:
    """Look among each face's labels for one that is nearly another."""
    uses = Counter(label for labels in faces for label in labels)
    common: dict[str, list[str]] = {}  # by their shortenings, so that we need not compare every pair of labels
    for label, count in uses.items():
        if count > 1 and len(label) <= LONGEST_LABEL:
            for short in shortenings(DIGIT.sub("", label)):
                common.setdefault(short + _digits(label), []).append(label)

    first_faces = {label: face for face, labels in reversed(list(enumerate(faces))) for label in labels}
    for label in uses:
        face = first_faces[label]
        as_written = column.cells[face] if column.values[face] == label else label
        cited = f"{column.where(face)}: {as_written[:80]!r}"
        bare = label.strip(STRAY_MARKS)
        if bare != label and bare in uses and column.kind is None:
            reading.mend(f"{cited} is {bare!r} with a stray mark. Mend it.")
        elif uses[label] == 1 and len(label) <= LONGEST_LABEL:
            keys = sorted(short + _digits(label) for short in shortenings(DIGIT.sub("", label)))
            near = [usual for key in keys for usual in common.get(key, [])]
            for usual in get_close_matches(label, near, n=1, cutoff=0.8):
                reading.suspect(f"{cited} is used only once. Check that it is not {usual!r}.")


def _digits(label: str) -> str:
    """Return a label's digits, which must agree: "year 8" is no slip for "year 7"."""
    return "".join(DIGIT.findall(label))
