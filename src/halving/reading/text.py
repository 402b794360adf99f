"""From a path to its bytes, and from bytes to text."""

import os
import re
from pathlib import Path

import chardet

from halving._checks.messages import Refusal
from halving._checks.wording import shown
from halving.reading.cells import Reading

MOST_BYTES = 20_000_000
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp1253", "cp932", "cp949", "gb18030"]

PathLike = str | os.PathLike[str]


def file_name(path: PathLike) -> str:
    """Return a file's name, for a message."""
    if not isinstance(path, str | os.PathLike):
        raise Refusal(f'Expected the name of a file in quotes, such as "faces.csv", not {shown(path)}.')
    return Path(path).name


def read_bytes(path: PathLike) -> bytes:
    """Return what a file holds, if it is within the limit."""
    file = Path(os.path.expanduser(path))
    try:
        if file.stat().st_size > MOST_BYTES:
            raise Refusal(f"The file is over the limit of {MOST_BYTES // 10**6} MB. Use a smaller one.")
        return file.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {file.absolute()}: {error.strerror}. Check the path.") from None


def decode(data: bytes, reading: Reading) -> str:
    """Return bytes as text, with plain line ends and no byte-order mark or padding."""
    given, length = reading.options.get("encoding"), len(data.rstrip(b"\x00\x1a")) or 1
    encoding = given or chardet.detect(data, max_bytes=length, include_encodings=UNICODE + CODE_PAGES)["encoding"]
    if encoding is None:
        raise Refusal(
            "This is not plain text. Save it as UTF-8 text or, if a table, as CSV or xlsx with no password. "
            "A table that only has a stray control character opens with encoding='utf-8'."
        )
    try:
        text = data.decode(encoding)
    except (LookupError, TypeError, UnicodeError):
        raise Refusal(f"This is not text in the encoding {shown(encoding)}. Save it as UTF-8.") from None
    if not given and encoding.endswith("1250"):  # a short table cannot tell the two Latin code pages apart
        for word in re.findall(r'[^\s,;"]+', text):
            if (western := word.encode("cp1250").decode("cp1252", "replace")) != word:
                reading.ask("Its letters can be read in two ways.", "encoding", {word: "cp1250", western: "cp1252"})
                break
    return text.removeprefix("\ufeff").rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: PathLike) -> str:
    """Return the text of a file, however it was saved."""
    with Reading(file_name(path)) as reading:
        return decode(read_bytes(path), reading)
