"""Show a figure in a notebook with its caption, or hand it to `halving figures`."""

import os
import pickle
import re
from base64 import b64encode
from html import escape
from pathlib import Path

import matplotlib as mpl
import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from halving._checks.messages import Refusal
from halving._checks.wording import shown
from halving._text import is_number
from halving.plots._digest import digest
from halving.plots._fonts import check_fonts
from halving.plots._named import FIGURES
from halving.plots._saving import FOLDER_VARIABLE, FORMATS, FORMATS_VARIABLE, as_figure, render
from halving.plots._sizes import COLUMN_WIDTH, TEXT_WIDTH, bring_to_style, usual_width

SCREEN_WIDTH = 700  # pixels, for a figure of the text width or more

_FILE_NAME = re.compile(r"\w[\w-]*")  # such as "own_tree" or "step-2"
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")  # how a cell starts if a spreadsheet would run it, as in "=1+1"


def _csv(data: pd.DataFrame, digits: int) -> str:
    """Return a table as a CSV file, with floats to some significant digits."""

    def plain(cell: object) -> object:
        if isinstance(cell, str) and _FORMULA.match(cell) and not is_number(cell):
            return f"'{cell}"  # the apostrophe keeps it text
        if isinstance(cell, float) and not pd.isna(cell):
            return f"{cell:.{digits}g}"
        return cell

    only_numbers_the_rows = isinstance(data.index, pd.RangeIndex) and data.index.name is None
    table = data.astype(object).reset_index(drop=only_numbers_the_rows, allow_duplicates=True).astype(object)
    return str(table.map(plain).rename(columns=plain).to_csv(index=False, lineterminator="\n"))


def _export(figure: Figure, name: str, alt: str, caption: str, fingerprint: str, data: pd.DataFrame | None) -> None:
    """Leave a figure's files and details in the next numbered record, for `halving figures` to gather."""
    figure.set_dpi(300)
    if figure.axes and (engine := figure.get_layout_engine()):  # laying out is slow, so do it once for all formats
        engine.execute(figure)
    with mpl.rc_context({"figure.constrained_layout.use": False, "figure.autolayout": False}):
        figure.set_layout_engine(None)
        files = {f"{name}.{kind}": render(figure, kind) for kind in FORMATS if kind in os.environ[FORMATS_VARIABLE]}
    if data is not None:
        files[f"{name}.csv"] = _csv(data, 12).encode("utf-8")

    too_wide_for_its_column = bool(usual_width() == COLUMN_WIDTH < figure.get_figwidth())
    details = {"caption": caption, "alt": alt, "digest": fingerprint, "wide": too_wide_for_its_column}
    folder = Path(os.environ[FOLDER_VARIABLE])
    record = folder / f"{len(os.listdir(folder)):09}"
    record.write_bytes(pickle.dumps((name, details, files)))


def _display(figure: Figure, name: str, caption: str, alt: str, fingerprint: str) -> None:
    from IPython.display import display  # only notebooks need it

    inches = max(figure.get_figwidth(), TEXT_WIDTH)
    png = b64encode(render(figure, "png", dpi=1000 / inches)).decode("ascii")  # more pixels than shown, to stay sharp
    pixels = round(SCREEN_WIDTH * figure.get_figwidth() / inches)
    # JupyterLab and nbconvert give an image/png output no alt text, so the same picture also goes as HTML.
    image = f'<img alt="{escape(alt)}" width="{pixels}" style="max-width: 100%" src="data:image/png;base64,{png}">'
    picture = {"image/png": png, "text/html": image, "text/plain": f"<Figure {name} {fingerprint}>"}
    display(picture, raw=True, metadata={"image/png": {"width": pixels, "alt": alt}})

    advice = f'To save it: <code>halving.save_figure("{name}", "{name}.pdf")</code>'
    words = f"<em>{escape(caption)}</em><br><small>{advice}</small>"
    display({"text/html": f'<p class="tex2jax_ignore mathjax_ignore">{words}</p>', "text/plain": caption}, raw=True)


def show(
    figure: Figure | Axes,
    name: str,
    caption: str,
    *,
    data: pd.DataFrame | pd.Series | None = None,
    alt: str | None = None,
) -> None:
    """Display a figure with its caption. `halving figures` also writes it as `name`, with `data` as a CSV.

    `alt` describes the picture to a reader who cannot see it. The default is the caption.
    """
    figure = as_figure(figure)
    alt = caption if alt is None else alt
    if not isinstance(name, str) or not _FILE_NAME.fullmatch(name):
        raise Refusal(f"A figure's name becomes its file's name, so use letters, digits, - and _, not {name!r}.")
    if not isinstance(caption, str) or not isinstance(alt, str):
        raise Refusal(f"caption and alt must be text, not {shown(caption)} and {shown(alt)}.")
    try:
        table = None if data is None else pd.DataFrame(data)
    except (TypeError, ValueError):
        raise Refusal(f"data must be a table, such as a DataFrame, not this {type(data).__name__}.") from None

    bring_to_style(figure)
    figure.set_label(alt)
    check_fonts(figure)
    fingerprint = digest(figure, caption, alt, "" if table is None else _csv(table, 6))
    if os.environ.get(FOLDER_VARIABLE):
        _export(figure, name, alt, caption, fingerprint, table)
    else:  # nobody sees the outputs of a notebook that is being exported
        _display(figure, name, caption, alt, fingerprint)
    FIGURES.keep(name, figure)
    plt.close(figure)
