"""One column of a board, what the reader says that it is, and what its values look like."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from halving._checks.messages import Refusal, shown
from halving._checks.names import comparable, lower_case, match_name
from halving._checks.numbers import is_number
from halving._guesswho.masks import mask_of
from halving._reading.cells import Nested, flaw

# What a reader may say that a column is, and how advice to say so begins.
KINDS = {"category": "For a category", "number": "For amounts", "skip": "To leave it out", "weight": "For weights"}
FEW = 4  # up to this many numbers are a category, and up to this many faces may all differ by chance

NO_FOR_YES = {"1": "0", "yes": "no", "y": "n", "true": "false", "t": "f"}
MARKS = {*NO_FOR_YES, "x", "✓", "✔", "✔️", "✅", "☑", "*", "+"}
CROSSES = {"-", "–", "—", "✗", "✘", "❌", "☐"}
YES_OR_NO = {*MARKS, *CROSSES, *NO_FOR_YES.values()}
FOREIGN_NO = {"non", "nein", "nee", "nej", "não", "nie", "faux", "falsch", "onwaar", "falso"}
FOREIGN_YES = {"oui", "ja", "si", "sí", "sì", "sim", "tak", "vrai", "wahr", "waar", "verdadero", "vero"}
NUMBERING_HEADERS = {"#", "no", "no.", "nr", "nr.", "n°", "index", "idx", "unnamed: 0"}
_ID_HEADERS = NUMBERING_HEADERS | {"num", "number", "key", "code", "slug", "numéro", "numero", "número", "nummer"}
_ID_WORDS = {"id", "ids", "uuid", "guid"}
_LINK_WORDS = {"image", "images", "img", "picture", "pic", "photo", "avatar", "portrait", "thumbnail", "icon", "url"}
_LINK_WORDS |= {"uri", "link", "href", "src", "file", "filename", "path", "imageurl", "imgurl", "imagepath"}
_LINK = r"^(https?://|www\.|file://|data:image/)|\.(png|jpe?g|gif|svg|webp|bmp|avif|tiff?)(\?|$)"
_DATE = r"\b\d{1,4}[-/.] ?(\d\d?|[a-z]{3})[-/.] ?\d|[a-z],? (19|20)\d\d\b|\d,? 20\d\d\b"
_TIME, _ON_A_TIMETABLE = r"\d:\d\d| \d\d?\.\d\d(\.\d\d)?$", r"(?<![:\d])\d\d?:\d[05](:00)?(?![:\d])"


@dataclass(frozen=True)
class Column:
    """A header, and a cell for each face."""

    header: str
    cells: list[str]
    place: str  # such as "column 3"
    face_places: Sequence[str]  # such as "Row 2"
    kind: str | None = None  # one of KINDS, if the reader gave it
    categorical: bool = False  # it has pandas' category dtype
    continental: bool = False  # its file has semicolons, which suggest a decimal comma

    @property
    def label(self) -> str:
        return lower_case(self.header) or self.place

    @property
    def title(self) -> str:
        """Such as "column 'hair'", or "row 'hair'" where the faces run across the file."""
        return f"{self.place.split()[0]} {self.header!r}" if self.header not in ("", self.place) else self.place

    @property
    def face_line(self) -> str:
        """What a face is in the reader's file."""
        return "column" if self.place.startswith("row") else "row"

    @cached_property
    def values(self) -> list[str]:
        """The cells as they are compared: in lower case, and with 1.0 and 0.0 as 1 and 0."""
        values = {cell: re.sub(r"^([01])[.,]0{1,2}$", r"\1", comparable(cell)) for cell in set(self.cells)}
        return [values[cell] for cell in self.cells]

    @cached_property
    def tally(self) -> Counter[str]:
        """How often each value occurs, blanks left out."""
        return Counter(value for value in self.values if value)

    @property
    def is_numeric(self) -> bool:
        return all(map(is_number, self.tally))

    @cached_property
    def has_lists(self) -> bool:
        return Nested in map(type, self.cells)

    @property
    def all_differ(self) -> bool:
        return len(self.tally) == len(self.cells)

    def mask(self, value: str) -> int:
        """Return the faces that have a value."""
        return mask_of([cell == value for cell in self.values])

    def where(self, face: int) -> str:
        """Name the place of a cell, for a message."""
        return f"{self.face_places[face]}, {self.title}"

    def refusal(self, value: str, problem: str) -> Refusal:
        """Return an error that points at the first cell with a value."""
        face = self.values.index(value)
        return Refusal(f"{self.where(face)}: {repr(self.cells[face][:80]) if value else 'a blank'} {problem}")

    def advice(self, *kinds: str) -> str:
        """Return a sentence for each of these kinds, with what the reader would type to make this column one."""
        return " ".join(f"{KINDS[kind]}, pass columns={ {self.label: kind}!r}." for kind in kinds)

    def refuse_flaws(self, remedy: str = "") -> None:
        """Refuse a header or a cell that cannot be read."""
        if problem := flaw(self.header):
            raise Refusal(f"The header {self.header!r} of {self.place} {problem}.")
        for cell in dict.fromkeys(self.cells):
            if problem := flaw(cell):
                raise self.refusal(self.values[self.cells.index(cell)], f"{problem}. {remedy}".strip())

    def _mostly(self, pattern: str) -> bool:
        """Tell whether a pattern is found in most of the values."""
        return 2 * sum(n for value, n in self.tally.items() if re.search(pattern, value)) > self.tally.total()

    def header_words(self) -> list[str]:
        """Return the header's words in lower case, splitting imageUrl and image_url alike."""
        return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.header).lower()) or [""]

    def holds_links(self) -> bool:
        """Tell whether the column holds images or addresses, by its header or by the look of its values."""
        return self.header_words()[-1] in _LINK_WORDS or self._mostly(_LINK)

    def holds_timestamps(self) -> bool:
        """Tell whether the column holds dates with times of day, such as a survey adds to each reply."""
        slots = len(self.tally) < self.tally.total() and all(re.search(_ON_A_TIMETABLE, value) for value in self.tally)
        return "timestamp" in self.header_words() or (self._mostly(_TIME) and self._mostly(_DATE) and not slots)

    def holds_dates_or_emails(self) -> bool:
        """Tell whether the column holds dates, times of day or email addresses, which make poor names."""
        return self._mostly(r"^\d+[-/.]\d+[-/.]\d+$|^\d\d?:\d\d|\w@\w")

    def holds_ids(self) -> bool:
        """Tell whether the column holds ids: by its header, or as long hex codes, or as a numbering of the rows."""
        if self.header_words()[-1] in _ID_WORDS or comparable(self.header) in _ID_HEADERS:
            return True
        if all(re.fullmatch(r"(?=.*\d)[0-9a-f-]{16,}", value) for value in self.values):
            return True
        serials = [match for value in self.tally if (match := re.fullmatch(r"(\D*)(\d{1,9})", value))]
        if len(serials) < len(self.values) or len({match[1] for match in serials}) > 1:
            return False
        numbers = sorted(int(match[2]) for match in serials)
        counts_rows = numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        return counts_rows and (len(numbers) > FEW or not self.header)


def declared_kinds(labels: Sequence[str], declared: Mapping[str, str] | None) -> list[str | None]:
    """Return the kind that the option columns= gives to each label, or None."""
    if declared is not None and not isinstance(declared, Mapping):
        raise Refusal(f"columns must map headers to kinds, as in {{'hair': 'category'}}, not {shown(declared)}.")
    known = {comparable(label): label for label in labels}.values()
    kinds: dict[str, str] = {}
    for header, word in (declared or {}).items():
        key, kind = comparable(match_name(header, known, "column")), match_name(word, KINDS, "kind of column")
        if kinds.setdefault(key, kind) != kind:
            raise Refusal(f"columns gives {header!r} two kinds. Keep one.")
    if list(kinds.values()).count("weight") > 1:
        raise Refusal("columns has more than one 'weight'. Keep one, and make the others 'skip'.")
    return [kinds.get(comparable(label)) for label in labels]
