"""From a path to its bytes, and from bytes to text."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import chardet

from halving._checks.messages import Refusal
from halving._checks.wording import shown
from halving.reading.doubts import Reading
from halving.reading.form import Choice, quoted

MOST_BYTES = 20_000_000
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
CODE_PAGES = ["cp1252", "cp1250", "cp1254", "mac_roman", "cp850", "cp1251", "cp1253", "cp932", "cp949", "gb18030"]
CLOSE = 0.9  # we ask if chardet has this share of its confidence in another spelling
WORTH_OFFERING = 0.5  # and then offer every spelling in which it has this share
WORD = re.compile(rb'[^\s,;"]+')  # the bytes between separators, such as b"Pawe\xb3"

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


def _decoded(data: bytes, encoding: str) -> str:
    """Return bytes as text, with plain line ends and no byte-order mark or padding."""
    try:
        text = data.decode(encoding)
    except (LookupError, ValueError):
        raise Refusal(f"This is not text in the encoding {shown(encoding)}. Save it as UTF-8.") from None
    return text.removeprefix("\ufeff").rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _guesses(data: bytes) -> list[tuple[str, float]]:
    """Return the encodings that chardet thinks possible, the best first, each with its confidence."""
    unpadded = len(data.rstrip(b"\x00\x1a")) or 1
    try:
        guesses = chardet.detect_all(
            data, ignore_threshold=True, include_encodings=UNICODE + CODE_PAGES, max_bytes=unpadded, compat_names=False
        )
    except TypeError:  # an older chardet was imported before Halving was installed, as happens on Colab
        raise Refusal("An old chardet is still loaded. Restart the kernel, and run the cells again.") from None
    return [(guess["encoding"], guess["confidence"]) for guess in guesses if guess["encoding"]]


def _spellings(data: bytes, guesses: Sequence[tuple[str, float]], share: float) -> list[str]:
    """Return an encoding for each different spelling of the text that has this share of the best confidence."""
    spellings: dict[str, str] = {}
    for encoding, confidence in guesses:
        if confidence >= share * guesses[0][1]:
            with suppress(Refusal):
                spellings.setdefault(_decoded(data, encoding), encoding)
    return list(spellings.values())


def _likely_encodings(data: bytes) -> list[str]:
    """Return the one encoding that is clearly the best, or else those to choose from."""
    guesses = _guesses(data)
    close = _spellings(data, guesses, CLOSE)
    if not close:
        raise Refusal(
            "This is not plain text. Save it as UTF-8 text or, if a table, as CSV or xlsx with no password. "
            "A table that only has a stray control character opens with encoding='utf-8'."
        )
    return close if len(close) == 1 else _spellings(data, guesses, WORTH_OFFERING)


def _spelt_each_way(data: bytes, encodings: Sequence[str]) -> list[Choice]:
    """Offer each encoding with its spelling of a word, or of as many words as it takes to tell them all apart."""
    examples = [""] * len(encodings)
    for word in dict.fromkeys(word for word in WORD.findall(data) if not word.isascii()):
        spellings = [word.decode(encoding, "replace") for encoding in encodings]
        longer = [f"{example} {spelling}".strip() for example, spelling in zip(examples, spellings, strict=True)]
        if len(set(longer)) > len(set(examples)):
            examples = longer
    return [(name, f"it should say {quoted(example)}") for name, example in zip(encodings, examples, strict=True)]


def decode(data: bytes, reading: Reading) -> str:
    """Return bytes as text, and ask if their letters can be read in more than one way."""
    if "encoding" in reading.options:
        return _decoded(data, reading.options["encoding"])
    encodings = reading.once(_likely_encodings, data)
    if len(encodings) > 1:
        reading.stop_to_ask("encoding", _spelt_each_way(data, encodings))
    return _decoded(data, encodings[0])


def read_text(path: PathLike) -> str:
    """Return the text of a file that should hold no accents, so that any likely encoding will do."""
    name = file_name(path)
    try:
        data = read_bytes(path)
        return _decoded(data, _likely_encodings(data)[0])
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
