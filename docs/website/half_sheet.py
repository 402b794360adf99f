"""The sheet of faces that docs/classroom/sheets.md prints twice on a page. It is drawn at the size it is printed."""

from pathlib import Path

import matplotlib

import halving
from halving import plots


def write_half_sheet(folder: Path) -> None:
    """Draw the sheet, as half_sheet.svg."""
    with matplotlib.rc_context():
        plots.use_style()
        matplotlib.rcParams["font.size"] = 10.5
        figure, ax = plots.subplots(width=7, height=4.75)  # half of what the margins leave, on both A4 and Letter
        plots.play_sheet(halving.classic_board(), ax=ax)
        halving.save_figure(figure, folder / "half_sheet.svg")
