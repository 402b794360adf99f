"""One column of a board, and which kind of column it is."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from halving._checks.messages import Refusal, listed
from halving._checks.names import comparable, lower_case
from halving._checks.numbers import is_number
from halving._guesswho.doubts import Reading

KINDS = {"category": "labels", "number": "amounts", "list": "several to a cell", "weight": "chances", "skip": "none"}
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
NUMBERING = r"#|no\.?|nr\.?|n°|num|number|index|idx|unnamed: 0|(.* )?(id|uuid|guid)"
_ID = NUMBERING + r"|key|code|slug|n[uú]m[eé]ro|nummer|.*(image|img|picture|photo|avatar|url|link|file|filename|path)s?"
_LINK = r"^(https?://|www\.|data:image/)|\.(png|jpe?g|gif|svg|webp|bmp)(\?|$)|\w@\w+\.|^(?=.*\d)[0-9a-f-]{16,}$"
_STAMP = r"(\d[-/.] ?\w+[-/.] ?\d|20\d\d).*\d[:.]\d\d"
_STRAY = "\"'‘’“”."
_CHANCE = r"weights?|weighting|prob(ability)?|chance|likelihood|odds|prior|frequency|popularity"
_AMOUNT = r".*\b(ages?|old|years?|born|height|size|length|score|count|many|number of|cm|kg)\b.*"
_CODE = r".*\b(code|id|colou?r|hair|eyes?|type|group|class|team|house|room|bus|zip|postcode)"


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
    if column.mostly(_STAMP):
        return not column.repeats or column.is_headed("timestamp") or column.mostly(r":\d\d:(?!00)")
    numbering = column.values == [str(i + 1) for i in range(max(FEW + 1, len(column.cells)))]
    by_header = column.is_headed(_ID) or (column.is_numeric and not column.header)
    return not column.repeats and (by_header or numbering or column.mostly(_LINK))


def _stray(column: Column) -> str | None:
    """Return a value that keeps a column from being numbers, marks, or yeses and noes. Refuse a plain slip."""
    tally, values = column.tally, column.values
    words = [value for value in values if value and not is_number(value)]
    if words and 2 * len(words) < tally.total() and len(tally.keys() - words) > max(1, len(set(words))):
        return words[0]
    pair = max([*PAIRS, ("x", "")], key=lambda pair: tally[pair[0]] + tally[pair[1]])
    strays = [value for value in values if value not in pair]
    if column.is_numeric and any(strays):
        return strays[0] if len(strays) == 1 and len(values) > FEW and not column.is_headed(_AMOUNT) else None
    slips = [value for value in strays if value in ANSWERS or get_close_matches(value, pair, cutoff=0.65)]
    both = set(pair) <= set(values) and (len(pair[0]) > 1 or 2 * len(strays) <= len(values))
    if slips and (slips == strays != values or (both and len(pair[0]) > 1)):
        raise Refusal(f"{column.cite(slips[0])} is not {'/'.join(pair)}. Mend it, or say 'category' in columns=.")
    return next(iter(strays), None) if both or not any(strays) else None


def _kind_of_numbers(column: Column, reading: Reading) -> str:
    """Return the kind of a column of numbers, which may be amounts, codes or weights."""
    problem = f"The {column.title} holds {listed(column.tally, most=5)}."
    if column.is_headed(TOTAL):
        return column.ask(reading, problem, "skip", "number")
    if len(column.tally) <= (FEW if column.repeats else 2):
        return "few"
    if all(re.fullmatch(r"-?\d+", value) for value in column.tally) and not column.is_headed(_AMOUNT):
        codes = [int(value) for value in column.tally if not re.fullmatch(r"-.*|9+[789]", value)] or [0]
        close = max(codes) - min(codes) < 1.5 * len(codes) or (column.repeats and len(codes) <= 20)
        if close or column.is_headed(_CODE):
            return column.ask(reading, f"{problem} They may be codes.", "category", "number", "skip")
    if column.has_blanks:
        return column.ask(reading, f"{column.cite('')} would answer no to every question. Fill it in?", "number")
    return "number"


def _kind_of_text(column: Column, reading: Reading) -> str:
    """Return the kind of a column of text, which may have several values to a cell, or give each face away."""
    parts = {value: set(re.split(r" ?[,;|/&+] ?| and ", value)) - {""} for value in column.tally}
    alone = {item for items in parts.values() if len(items) == 1 for item in items}
    uses = Counter(item for value in column.tally if re.search("[,;|]", value) for item in parts[value])
    shared = {item for item, count in uses.items() if count > 1}
    several = [value for value, items in parts.items() if len(items) > 1]
    if any(re.search("[,;|]", v) and (parts[v] & alone or parts[v] <= shared) for v in several):
        return "list"
    if unclear := [value for value in several if parts[value] & (alone | shared)]:
        return column.ask(reading, f"{column.cite(unclear[0])} may be several values.", "list", "category")
    if marked := [v for v in column.tally if v.strip(_STRAY) != v and v.strip(_STRAY) in column.tally]:
        raise Refusal(f"{column.cite(marked[0])} has a stray quote or stop. Mend it, or say 'category' in columns=.")
    personal = (column.is_headed(".*name") or column.mostly(_LINK)) and 2 * len(column.tally) > len(column.cells)
    if personal or (len(column.tally) > max(FEW, 0.85 * len(column.cells)) and not column.is_headed(_AMOUNT)):
        problem = f"The {column.title} differs from face to face, so its questions would give the answer away."
        return column.ask(reading, problem, "skip", "category")
    return "category"


def kind_of(column: Column, reading: Reading) -> str:
    """Return one of KINDS, or "yes/no", or "few" for a category of a few numbers."""
    if column.header and column.has_lists:
        return "list"
    if column.header and yes_and_no(column):
        return "yes/no"
    if is_bookkeeping(column) or (column.is_headed(NAME) and not column.repeats and not column.is_numeric):
        return "skip"
    if not column.header:
        raise Refusal(f"{column.cite(next(iter(column.tally)))} has no header. Add one, or 'skip' it in columns=.")
    if column.is_headed(_CHANCE) and column.mostly(r"^[\d.,/ ]+%?$"):
        shares = sum(int(value) for value in column.values if value.isdecimal()) == 100
        heavy = column.is_headed("weight") and not shares and not any(re.match(r"[01]\b", v) for v in column.tally)
        kinds = ["number", "weight"] if heavy else ["weight", "number"]
        return column.ask(reading, f"The {column.title} may say how likely each face is.", *kinds, "category")
    if (stray := _stray(column)) is not None:
        return column.ask(reading, f"{column.cite(stray)} is unlike the rest. Correct it, if it is a slip.", "category")
    return _kind_of_numbers(column, reading) if column.is_numeric else _kind_of_text(column, reading)
