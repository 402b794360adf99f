"""Where the book's own files are: a wheel carries them inside the package, and a checkout has them at its top."""

import os
from pathlib import Path
from typing import TypeVar

P = TypeVar("P")

PACKAGE = Path(__file__).resolve().parent
BOOK = PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent.parent  # holds notebooks/ and docs/
TUTORIAL = BOOK / "notebooks"
EXAMPLES = ("example_board.csv", "example_pictures", "nbval_history.txt")


def locate(path: P) -> P | Path:
    """Return a path as it is, unless it names one of the book's examples that is not there: then return our copy.

    So a chapter runs with no file beside it, as it does in Colab, and a reader's own file of that name still wins.
    """
    is_an_example = isinstance(path, str | os.PathLike) and str(path) in EXAMPLES
    if is_an_example and not os.path.lexists(str(path)):
        return TUTORIAL / str(path)
    return path
