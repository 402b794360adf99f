"""A figure's credit line. credits.toml says whose data each figure uses."""

import sys
import tomllib

from repository import HERE, VERSION, exported_figures

TITLE = "Halving: a Jupyter tutorial on the mathematics of guessing games"
TABLE = tomllib.loads((HERE / "credits.toml").read_text(encoding="utf-8"))


def credit_line(name: str) -> str:
    """Return the words that someone who reuses a figure should put under it."""
    if name not in TABLE["figures"]:
        sys.exit(f"Say whose data the figure {name} uses: give it a line in docs/website/credits.toml.")
    chapter = int(exported_figures()[name]["notebook"][:2])
    place = f"chapter {chapter}" if chapter else "the introduction"
    ours = f"Figure by the Halving contributors, from {place} of {TITLE} (version {VERSION}, MIT licence)."
    theirs = [TABLE["data"][key] for key in TABLE["figures"][name]]
    return " ".join([ours, *theirs])
