"""From a path to a grid of cells, by what the file holds, whatever its suffix."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from halving._checks.messages import Refusal, listed, shown
from halving._reading.cells import Grid
from halving._reading.grids import read_delimited, read_json

MOST_BYTES = 20_000_000
# A short table cannot tell one code page from another, so the commonest stands for them all, with a notice.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_PADDING = "\x00\x1a"  # what some programs write after the end of the text
_JSON_START = re.compile(r'\s*(\[\s*[{\[\]"]|\{\s*"|(export|const|var|let) [^\n]*= *\[)')

PathLike = str | os.PathLike[str]


@contextmanager
def naming_the_file(path: PathLike) -> Iterator[Path]:
    """Start every ValueError's message with the file that it is about."""
    if not isinstance(path, str | os.PathLike):
        raise Refusal(f"Expected the path of a file, not a {type(path).__name__}.")
    file = Path(os.path.expanduser(os.fsdecode(path)))
    try:
        yield file
    except ValueError as error:
        raise Refusal(f"{file.name}: {error}") from None


def check_flags(**flags: object) -> None:
    """Refuse an option that is not True, False or None. pandas' header=0, for one, would read as False."""
    for name, value in flags.items():
        if value is not None and not isinstance(value, bool):
            raise Refusal(f"{name} must be True or False, not {shown(value)}.")


def _decode(data: bytes, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    """Return a file's text and any notice about it. A bad byte stays as a mark, to be reported with its cell."""
    import chardet  # slow to import, and most notebooks read no file

    codec = encoding
    if codec is None:
        length = len(data.rstrip(_PADDING.encode())) or 1
        codec = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=length)["encoding"] or "utf-8"
    try:
        text = data.decode(codec, errors="replace").removeprefix("\ufeff").rstrip(_PADDING)
    except (LookupError, TypeError):
        raise Refusal(f"There is no encoding {shown(codec)}. Use a name such as 'utf-8' or 'cp1250'.") from None
    if encoding or codec.lower().startswith("utf") or text.isascii():
        return text, ()
    accented = dict.fromkeys(word[:40] for word in re.findall(r'[^ \t\r\n,;"]+', text) if not word.isascii())
    found = f"The file is not Unicode. Read as Windows-1252, it has {listed(map(repr, accented), most=8)}"
    others = "'cp1250' (central Europe), 'cp1251' (Cyrillic), 'mac_roman', 'cp850' (DOS) or 'utf-8'"
    return text, (f"{found}. If that is right, pass encoding='cp1252'. If not, try {others}.",)


def read_grid(file: Path, sheet: str | int | None, encoding: str | None, *, most_rows: int, words: bool) -> Grid:
    """Return a file's rows, of which there is at least one. `words` allows the JSON shapes of a word list."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {file.absolute()}: {error.strerror}. Check the path.") from None
    if len(data) > MOST_BYTES:
        raise Refusal(f"The file is over the limit of {MOST_BYTES // 10**6} MB. Use a smaller one.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("This is an old xls workbook, or one with a password. Save it as plain xlsx or CSV.")
    if data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b")):
        raise Refusal("This is a picture, a PDF or an archive. Save the table as CSV, xlsx or JSON.")
    if data.startswith(b"PK\x03\x04"):
        from halving._reading.workbook import read_workbook  # openpyxl is slow to import

        if encoding is not None:
            raise Refusal("encoding= is for text files, and this is a workbook. Leave it out.")
        grid = read_workbook(data, sheet, most_rows=most_rows)
    elif sheet is not None:
        raise Refusal("sheet= is for xlsx workbooks, and this is a text file. Leave it out.")
    else:
        text, notes = _decode(data, encoding)
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        text = re.sub(r"^```\w* *$", "", text, flags=re.MULTILINE)  # pasted with its code fence
        # The suffix only helps broken JSON to get JSON's message.
        is_json = _JSON_START.match(text) or (file.suffix.lower() == ".json" and re.match(r"\s*[\[{/]", text))
        grid = replace(read_json(text, most_rows, words) if is_json else read_delimited(text, most_rows), notes=notes)
    if not grid.rows:
        raise Refusal("The file is empty. Check that it was saved.")
    return grid
