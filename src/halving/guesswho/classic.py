"""The classic board, which comes with the package."""

from functools import cache
from pathlib import Path

import pandas as pd

from halving.guesswho.board import Board, boolean_board

DATA = Path(__file__).parent.parent / "data"


@cache  # every portrait asks for it
def classic_board() -> Board:
    """Return the classic 24 faces and 22 questions: a reconstruction, by majority of nine public transcriptions."""
    return boolean_board(pd.read_csv(DATA / "classic_board.csv", index_col="name", encoding="utf-8") == 1)


def disputed_cells() -> pd.DataFrame:
    """Return the cells of the classic board on which the transcriptions differ, with the value used and the votes."""
    return pd.read_csv(DATA / "disputed_cells.csv", encoding="utf-8").astype({"value": bool})
