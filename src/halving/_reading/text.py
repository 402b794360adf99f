"""From a path to its text."""

import os
from pathlib import Path

from halving._checks.messages import Refusal, shown

MOST_BYTES = 20_000_000
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp1253", "cp932", "cp949", "gb18030"]

PathLike = str | os.PathLike[str]


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """Return a file's text, with plain line ends and no byte-order mark."""
    import chardet

    if not isinstance(path, str | os.PathLike):
        raise Refusal(f"Expected the path of a file, not a {type(path).__name__}.")
    file = Path(path).expanduser()
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {file.absolute()}: {error.strerror}. Check the path.") from None
    if len(data) > MOST_BYTES:
        raise Refusal(f"{file.name} is over the limit of {MOST_BYTES // 10**6} MB. Use a smaller file.")
    codec = encoding or chardet.detect(data, include_encodings=UNICODE + CODE_PAGES)["encoding"] or "utf-8"
    try:
        text = data.decode(codec)
    except (LookupError, UnicodeError):
        raise Refusal(f"{file.name} is not text in the encoding {shown(codec)}. Save it as UTF-8.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
