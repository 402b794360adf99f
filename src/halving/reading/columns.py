"""One column of a board, which kind of column it is, and its questions."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from halving._checks.messages import Refusal
from halving._checks.names import comparable, match_name
from halving._checks.numbers import Weight
from halving._checks.wording import listed, shown
from halving._text import is_number, lower_case
from halving.guesswho.masks import mask_of
from halving.reading.cells import DAMAGED, ERROR, Reading, read_numbers

KINDS = {"category": "labels", "number": "amounts", "list": "lists", "weight": "chances", "skip": "no questions"}
FEW = 4  # up to this many numbers are a category, and up to this many faces may all differ by chance

_PAIRS = "yes/no 1/0 true/false y/n t/f oui/non o/n vrai/faux ja/nein j/n wahr/falsch ja/nee waar/onwaar ja/nej ja/nei"
_PAIRS += " sí/no si/no sì/no s/n verdadero/falso vero/falso sim/não tak/nie ano/ne da/ne igen/nem kyllä/ei evet/hayır"
_PAIRS += " да/нет так/ні ναι/όχι はい/いいえ 是/否 예/아니요"
PAIRS = [tuple(pair.split("/")) for pair in _PAIRS.split()]
MARKS = {yes for yes, _ in PAIRS} - {"o"} | {"x", "✓", "✔", "✔️", "✅", "☑", "○", "*", "+"}
CROSSES = {"-", "–", "—", "✗", "✘", "❌", "×", "☐"}
ANSWERS = MARKS | CROSSES | {no for _, no in PAIRS}

NAME = r"(character |full |first )?names?|characters?|person|who|suspect|nom|prénom|nombre|nome|naam|namn|navn|vorname"
NAME += r"|personnage|personaje|(.*(\W|what.?i?s|enter|type|write|us|please) )?your (first |full )?name\W*(\(.*)?"
TOTAL = r"(grand |sub)?totals?|sum|average|mean|summe|gesamt|totaal"
_ID = r"#|no\.?|nr\.?|index|unnamed: 0|(.* )?(id|uuid|image|img|picture|photo|avatar|url|link|file)"
_LINK = r"^(https?://|www\.)|\.(png|jpe?g|gif|svg|webp)$|\w@\w+\."
_STAMP = r"(\d[-/.] ?\w+[-/.] ?\d|20\d\d).*\d[:.]\d\d"
_CHANCE = r"(weights?|prob(ability)?|chance|likelihood|odds|prior|frequency|popularity)\W*"
_AMOUNT = r".*\b(ages?|old|years?|born|height|size|length|score|count|many|number of|cm|kg)\b.*"
_STRAY = "\"'‘’“”."
_BETWEEN_ITEMS = r"[,;|&]|(?<=\D)/| and "


class Column:
    """A header, and a cell for each face. `place` is such as "column 3", and each of `rows` such as "Row 2"."""

    def __init__(self, header: str, cells: Sequence[str], place: str, rows: Sequence[str]) -> None:
        self.header, self.cells, self.place, self.rows = header, cells, place, rows
        self.label = lower_case(header) or place
        self.title = f"{place.split()[0]} {header!r}" if header not in ("", place) else place
        self.kind: str | None = None  # one of KINDS, if the reader gave it
        compared = {cell: re.sub(r"^(\d+)[.,]00?$", r"\1", comparable(cell)) for cell in set(cells)}
        self.values = [compared[cell] for cell in cells]
        self.tally = Counter(filter(None, self.values))
        self.has_blanks = "" in self.values
        self.repeats = len(self.tally) < self.tally.total()
        self.is_numeric = all(map(is_number, self.tally))
        self.has_lists = any("\n" in cell for cell in compared)

    def is_headed(self, pattern: str) -> bool:
        """Tell whether the header fits a pattern, taking imageUrl and image_url as "image url"."""
        return bool(re.fullmatch(pattern, comparable(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", self.header))))

    def mostly(self, pattern: str) -> bool:
        """Tell whether a pattern is found in most of the cells."""
        return 2 * sum(n for value, n in self.tally.items() if re.search(pattern, value[:200])) > self.tally.total()

    def where(self, face: int) -> str:
        """Name a cell, for a message."""
        return f"{self.rows[face]}, {self.title}"

    def cite(self, value: str) -> str:
        """Name and quote the first cell with a value."""
        face = self.values.index(value)
        return f"{self.where(face)}: {repr(self.cells[face][:80]) if value else 'a blank'}"

    def refuse_flaws(self) -> None:
        """Refuse a spreadsheet's error, a nested record or a damaged letter."""
        for cell, value in dict(zip(self.cells, self.values, strict=True)).items():
            if ERROR.fullmatch(cell) or DAMAGED.search(cell):
                raise Refusal(f"{self.cite(value)} cannot be read. Mend it, or 'skip' that column in columns=.")

    def ask(self, reading: Reading, problem: str, *kinds: str) -> str:
        """Record a doubt between some kinds, and return the first."""
        reading.ask(problem, "columns", {KINDS[kind]: {self.label: kind} for kind in kinds})
        return kinds[0]


def yes_and_no(column: Column) -> tuple[str, ...] | None:
    """Return how a column writes yes and no, if it holds nothing else."""
    seen = set(column.values)
    if seen == {"x"} or (len(seen) == 2 and seen & MARKS and seen & {"", *CROSSES}):
        return min(seen & MARKS), min(seen - MARKS, default="") or "blank"
    return next((pair for pair in PAIRS if seen <= set(pair)), None)


def is_bookkeeping(column: Column) -> bool:
    """Tell whether a column holds ids, pictures, addresses or a form's timestamps, and so tells nothing of a face."""
    if column.repeats:
        return column.mostly(_STAMP) and (column.is_headed("timestamp") or column.mostly(r":\d\d:(?!00)"))
    numbering = column.values == [str(i + 1) for i in range(max(FEW + 1, len(column.cells)))]
    unheaded = column.is_numeric and not column.header
    return numbering or unheaded or column.is_headed(_ID) or column.mostly(f"{_LINK}|{_STAMP}")


def _kind_of_numbers(column: Column, reading: Reading) -> str:
    """Return the kind of a column of numbers, which may be amounts, codes or totals."""
    if column.is_headed(TOTAL):
        return column.ask(reading, f"The {column.title} may only add up the others.", "skip", "number")
    if len(column.tally) <= (FEW if column.repeats else 2):
        return "few"
    if all(re.fullmatch(r"-?\d+", value) for value in column.tally) and not column.is_headed(_AMOUNT):
        return column.ask(reading, f"The numbers in {column.title} may be codes.", "category", "number", "skip")
    if column.has_blanks:
        return column.ask(reading, f"{column.cite('')} would answer no to every question. Fill it in?", "number")
    return "number"


def _kind_of_text(column: Column, reading: Reading) -> str:
    """Return the kind of a column of text, which may have several values to a cell, or give each face away."""
    items = {value: set(map(str.strip, re.split(_BETWEEN_ITEMS, value))) - {""} for value in column.tally}
    uses = Counter(item for some in items.values() for item in some)
    shared = {item for item, count in uses.items() if count > 1}
    alone = {value.rstrip(",;") for value in items}
    if several := [value for value, some in items.items() if len(some) > 1 and some & shared]:
        if any(re.search("[,;]", value) and (items[value] <= shared or items[value] & alone) for value in several):
            return "list"
        return column.ask(reading, f"{column.cite(several[0])} may be several values.", "list", "category")
    most = len(column.cells) / 2 if column.is_headed(".*name") else max(FEW, 0.85 * len(column.cells))
    if len(column.tally) > most:
        return column.ask(reading, f"The {column.title} would give the answer away.", "skip", "category")
    if marked := [value for value in column.tally if value.strip(_STRAY) in column.tally.keys() - {value}]:
        raise Refusal(f"{column.cite(marked[0])} has a stray mark. Mend it, or say 'category' in columns=.")
    common = [value for value, count in column.tally.items() if count > 1]
    for value in (value for value, count in column.tally.items() if count == 1):
        for usual in get_close_matches(value, [c for c in common if abs(len(c) - len(value)) < 2], n=1, cutoff=0.8):
            reading.notes.append(f"{column.cite(value)} is kept. Check that it is not {usual!r}.")
    return "category"


def _strays(column: Column) -> list[str]:
    """Return the values that keep a column from being yeses and noes, or numbers. Refuse a plain slip."""
    pair = max([*PAIRS, ("x", "")], key=lambda pair: column.tally[pair[0]] + column.tally[pair[1]])
    strays = [value for value in column.values if value not in pair]
    if column.mostly(r"^[\d.,]+$") and any(strays):
        lone = len(strays) == 1 and len(column.values) > FEW  # among 1s and 0s
        return [value for value in strays if lone or (value and not is_number(value))]
    slips = [value for value in strays if value in ANSWERS or get_close_matches(value, pair, cutoff=0.65)]
    if slips and slips == strays != column.values:
        raise Refusal(f"{column.cite(slips[0])} is not {'/'.join(pair)}. Mend it, or say 'category' in columns=.")
    return strays if set(pair) <= set(column.values) or not any(strays) else []


def _kind(column: Column, reading: Reading) -> str:
    """Return one of KINDS, or "yes/no", or "few" for a category of a few numbers."""
    if column.has_lists:
        return "list"
    if column.header and yes_and_no(column):
        return "yes/no"
    if is_bookkeeping(column) or (column.is_headed(NAME) and not column.repeats):
        return "skip"
    if not column.header:
        raise Refusal(f"{column.cite(next(iter(column.tally)))} has no header. Add one, or 'skip' it in columns=.")
    if column.is_headed(_CHANCE) and column.mostly(r"^[\d.,/ ]+%?$"):
        kinds = ["number", "weight"] if column.label == "weight" and column.mostly(r"^\d\d") else ["weight", "number"]
        return column.ask(reading, f"The {column.title} may say how likely each face is.", *kinds, "category")
    if strays := _strays(column):
        return column.ask(reading, f"{column.cite(strays[0])} is unlike the rest. Mend it, if a slip.", "category")
    return _kind_of_numbers(column, reading) if column.is_numeric else _kind_of_text(column, reading)


def _faces_by_value(column: Column, kind: str, reading: Reading) -> dict[str, int]:
    """Return the mask of the faces that have each value. Numbers come in rising order."""
    masks: dict[str, int] = {}
    between = "\n" if column.has_lists else "[,;]" if column.mostly("[,;]") else _BETWEEN_ITEMS
    for face, (cell, value) in enumerate(zip(column.cells, column.values, strict=True)):
        items = map(comparable, re.split(between, cell)) if kind == "list" or column.has_lists else [value]
        for item in filter(None, items):
            masks[item] = masks.get(item, 0) | 1 << face
    if kind not in ("number", "few") and not all(re.fullmatch(r"-?\d{1,99}", value) for value in masks):
        return masks
    texts = list(masks)
    numbers = read_numbers(texts, lambda i: column.where(masks[texts[i]].bit_length() - 1), reading)
    rising: dict[Weight, int] = {}
    for number, text in sorted(zip(numbers, texts, strict=True)):
        rising[number] = rising.get(number, 0) | masks[text]
    return {str(number if isinstance(number, int) else float(number)): mask for number, mask in rising.items()}


def questions_of(column: Column, reading: Reading) -> tuple[str, dict[str, int]]:
    """Return how a column is understood, in words, and its questions with the faces that answer yes."""
    if column.kind in ("skip", "weight"):
        return "the weights" if column.kind == "weight" else "left out, as asked", {}
    column.refuse_flaws()
    label, kind = column.label, (column.kind or _kind(column, reading)) if column.tally else "skip"
    if kind in ("skip", "weight"):
        reading.notes.append(f"Left out {label!r}: it {'would give the answer away' if column.tally else 'is empty'}.")
        return "left out", {}
    if kind == "yes/no" and (pair := yes_and_no(column)):
        summary = "yes/no" if pair == ("yes", "no") else f"yes/no: {pair[0]} is yes, {pair[1]} is no"
        return summary, {label: mask_of([value == pair[0] for value in column.values])}
    masks = _faces_by_value(column, kind, reading)
    if kind == "number":
        questions, at_least = {}, sum(masks.values())
        for i, (number, mask) in enumerate(masks.items()):
            if i or column.has_blanks:
                questions[f"{label}: at least {number}"] = at_least
            at_least ^= mask
        if column.has_blanks:
            reading.notes.append(f"The {column.title} has blanks, which answer no to each of its questions.")
        return f'numbers from {list(masks)[0]} to {list(masks)[-1]}, asked as "at least"', questions
    several = kind == "list" or column.has_lists
    if len(masks) == 2 and not column.has_blanks and not several:
        yes, no = sorted(masks, key=lambda value: value not in MARKS - {"s", "j"})
        return f"two values: {yes} is yes, {no} is no", {f"{label}: {yes}": masks[yes]}
    summary = f"{'any of' if several else 'category'}: {listed(masks)}" + "; blank is none of them" * column.has_blanks
    return summary, {f"{label}: {value}": mask for value, mask in masks.items()}


def declare_kinds(columns: Sequence[Column], kinds: Mapping[str, str] | None) -> None:
    """Give each column the kind that the option columns= has for it."""
    if not isinstance(kinds, Mapping | None):
        raise Refusal(f"columns must map headers to kinds, as in {{'hair': 'category'}}, not {shown(kinds)}.")
    labels = {column.label: None for column in columns}
    declared = {match_name(header, labels, "column"): kind for header, kind in (kinds or {}).items()}
    for column in (column for column in columns if column.label in declared):
        column.kind = match_name(declared[column.label], KINDS, "kind of column")
    if sum(column.kind == "weight" for column in columns) > 1:
        raise Refusal("columns has more than one 'weight'. Keep one, and make the others 'skip'.")


def find_names(columns: Sequence[Column]) -> Column | None:
    """Return the column headed "name" or the like, or else the first that is text with hardly a repeat."""
    free = [column for column in columns if column.kind is None and column.tally]
    headed = [column for pattern in ("name", "full name", NAME) for column in free if column.is_headed(pattern)]
    texts = [c for c in free if not (c.is_numeric or c.has_lists or is_bookkeeping(c) or c.tally.keys() <= ANSWERS)]
    distinct = [column for column in texts if not column.header or len(column.tally) > 0.85 * len(column.cells)]
    return next(iter(headed + sorted(distinct, key=lambda column: column.mostly(r"\d"))), None)
