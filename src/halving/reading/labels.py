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
PLACEHOLDER = re.compile(r"[-–—?]+|n/a")  # "?", where a cell could have been left empty
MOST_COMPARED = 20  # of the labels that share a key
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


def _keys(label: str) -> list[str]:
    """Return the keys that a label shares with any that is one letter from it, and has the same digits."""
    return sorted(short + _digits(label) for short in shortenings(DIGIT.sub("", label)))


def _near_misses(uses: Counter[str], *, among_rare: bool) -> dict[str, str]:
    """Return, for each label that is used once and is one letter from another, that other."""
    index: dict[str, list[str]] = {}  # so that we need not compare every pair of labels
    misses = {}
    for label, count in uses.most_common():
        keys = _keys(label) if len(label) <= LONGEST_LABEL else []
        near = [other for key in keys for other in index.get(key, [])[:MOST_COMPARED]]
        if count == 1 and (closest := get_close_matches(label, near, n=1, cutoff=0.75)):
            misses[label] = closest[0]
        elif count > 1 or among_rare:
            for key in keys:
                index.setdefault(key, []).append(label)
    return misses


def _initials(uses: Counter[str]) -> dict[str, str]:
    """Pair a word with its initial, as "male" with "m", if only one of the two is written as the other labels are."""
    letters = {label for label in uses if len(label) == 1 and label.isalpha()}
    words = [label for label in uses if len(label) > 1 and label.isalpha()]
    if sum(uses[letter] for letter in letters) > sum(uses[word] for word in words):
        return {word: word[0] for word in words if word[0] in letters}
    return {word[0]: word for word in words if word[0] in letters}


def check_spelling(column: Column, faces: list[list[str]], reading: Reading) -> None:
    """Look among each face's labels for one that is nearly another, or that may stand for no label at all."""
    uses = Counter(label for labels in faces for label in labels)
    is_declared = column.kind == "category"  # then the reader means the labels as they are written
    lookalikes = _near_misses(uses, among_rare=not is_declared) | _initials(uses)
    first_faces = {label: face for face, labels in reversed(list(enumerate(faces))) for label in labels}

    for label in uses:
        face = first_faces[label]
        as_written = column.cells[face] if column.values[face] == label else label
        cited = f"{column.where(face)}: {as_written[:80]!r}"
        bare = label.strip(STRAY_MARKS)
        if bare != label and bare in uses and column.kind is None:
            reading.mend(f"{cited} is {bare!r} with a stray mark. Mend it.")
        elif label in lookalikes:
            reading.suspect(f"{cited} is a label of its own. Check that it is not {lookalikes[label]!r}.")
        elif PLACEHOLDER.fullmatch(label) and not is_declared:
            reading.suspect(f"{cited} is a label of its own. If it means none or unknown, empty those cells.")


def _digits(label: str) -> str:
    """Return a label's digits, which must agree: "year 8" is no slip for "year 7"."""
    return "".join(DIGIT.findall(label))
