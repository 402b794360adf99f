"""One column of a board, and what can be seen from its header and its cells."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from halving._checks.names import comparable
from halving._text import is_number, lower_case
from halving.reading.answers import MARKS, likeliest_pair

FEW = 4  # up to this many numbers are a category, and up to this many faces may all differ by chance
NEARLY_ALL = 0.85

NAME_HEADER = re.compile(  # "first name", "prénom" or "What is your name?", but not "Do you like your name?"
    r"(character |full |first )?names?|characters?|person|who|suspect"
    r"|nom|prénom|nombre|nome|naam|namn|navn|vorname|personnage|personaje"
    r"|(.*(\W|what.?i?s|enter|type|write|us|please) )?your (first |full )?name\W*(\(.*)?"
)
ID_HEADER = re.compile(  # "No." or "image url"
    r"#|no\.?|nr\.?|index|unnamed: 0|(.* )?(id|uuid|image|img|picture|photo|avatar|url|link|file)"
)
LINK = re.compile(r"^(https?://|www\.)|\.(png|jpe?g|gif|svg|webp)$|\w@\w+\.")  # pics/ada.png, or ada@example.org
TIMESTAMP = re.compile(r"(\d[-/.] ?\w+[-/.] ?\d|20\d\d).*\d[:.]\d\d")  # 5/11/2025 14:01
SECONDS = re.compile(r":\d\d:(?!00)")  # 14:01:30, which a clock wrote and no timetable would
WHOLE_NUMBER = re.compile(r"-?\d{1,99}")
DIGIT = re.compile(r"\d")
ZERO_DECIMALS = re.compile(r"^(\d+)[.,]00?$")  # 2.0, which is the same value as 2
BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|_")  # in imageUrl or image_url


class Column:
    """A header, and a cell for each face. `place` is such as "column 3", and each of `rows` such as "Row 2"."""

    def __init__(self, header: str, cells: Sequence[str], place: str, rows: Sequence[str]) -> None:
        self.header = header
        self.cells = cells
        self.place = place
        self.rows = rows
        self.label = lower_case(header) or place
        self.kind: str | None = None  # as the reader gave it, in columns=

        plain = {cell: ZERO_DECIMALS.sub(r"\1", comparable(cell)) for cell in set(cells)}
        self.values = [plain[cell] for cell in cells]  # the cells, ready to be compared
        self.tally = Counter(filter(None, self.values))
        self.has_blanks = "" in self.values
        self.has_lists = any("\n" in cell for cell in plain)  # real lists, from JSON or a frame
        self.repeats = len(self.tally) < self.tally.total()

    @property
    def title(self) -> str:
        """The column's name in a message: "column 'hair'", or "column 3" if it has no header."""
        line = self.place.split()[0]
        return f"{line} {self.header!r}" if self.header not in ("", self.place) else self.place

    @cached_property
    def numbers(self) -> set[str]:
        """The values that are numbers."""
        return set(filter(is_number, self.tally))

    @property
    def is_numeric(self) -> bool:
        return len(self.numbers) == len(self.tally)

    @cached_property
    def is_mostly_numbers(self) -> bool:
        return 2 * sum(self.tally[value] for value in self.numbers) > self.tally.total()

    @cached_property
    def pair(self) -> tuple[str, str]:
        """The yes and the no that cover most cells, though they may cover none."""
        return likeliest_pair(self.tally)

    @cached_property
    def yes_and_no(self) -> tuple[str, str] | None:
        """How the column writes yes and no, if it holds nothing else. Against one mark, no is a blank."""
        if self.tally and not self.has_blanks and self.tally.keys() <= set(self.pair):
            return self.pair
        if len(self.tally) == 1 and self.tally.keys() <= MARKS:
            return next(iter(self.tally)), ""
        return None

    @cached_property
    def is_bookkeeping(self) -> bool:
        """Whether it holds ids, pictures, addresses or a form's timestamps, and so tells nothing of a face."""
        if self.label == "timestamp":
            return self.mostly(DIGIT)
        if self.repeats:
            return self.mostly(TIMESTAMP) and self.mostly(SECONDS)
        counts_the_rows = len(self.values) > FEW and self.values == [str(n + 1) for n in range(len(self.values))]
        is_unheaded_index = self.is_numeric and not self.header
        is_id = counts_the_rows or is_unheaded_index or self.is_headed(ID_HEADER)
        return is_id or self.mostly(LINK) or self.mostly(TIMESTAMP)

    @property
    def nearly_all_differ(self) -> bool:
        return len(self.tally) > NEARLY_ALL * len(self.cells)

    def is_headed(self, pattern: re.Pattern[str]) -> bool:
        """Tell whether the header fits a pattern, taking imageUrl and image_url as "image url"."""
        return bool(pattern.fullmatch(comparable(BETWEEN_WORDS.sub(" ", self.header))))

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        """Tell whether a pattern is found in most of the cells that are filled."""
        found = sum(uses for value, uses in self.tally.items() if pattern.search(value[:200]))
        return 2 * found > self.tally.total()

    def where(self, face: int) -> str:
        """Name a cell, for a message."""
        return f"{self.rows[face]}, {self.title}"

    @cached_property
    def _first_face(self) -> dict[str, int]:
        return {value: face for face, value in reversed(list(enumerate(self.values)))}

    def only_numbers(self) -> "Column":
        """Return the column without the cells that are neither numbers nor blank."""
        faces = [face for face, value in enumerate(self.values) if not value or value in self.numbers]
        return Column(self.header, [self.cells[f] for f in faces], self.place, [self.rows[f] for f in faces])

    def not_an_answer(self, value: str) -> str:
        """Word the slip of a value that should have been the column's yes or no."""
        yes, no = self.pair
        if self.has_blanks and not self.tally[no]:
            no = "blank"
        return f"{self.cite(value)} is not {yes} or {no}. Mend it."

    def row_of(self, value: str) -> str:
        """Name the first row with a value, in the middle of a sentence: "row 3 (Ben)"."""
        row = self.rows[self._first_face[value]]
        return row[0].lower() + row[1:]

    def cite(self, value: str) -> str:
        """Name and quote the first cell with a value."""
        face = self._first_face[value]
        return f"{self.where(face)}: {self.cells[face][:80]!r}"
