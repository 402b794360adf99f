"""The `halving` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from halving._checks.names import match_name
from halving._cli.figures import export
from halving._cli.handout import write_handout
from halving._cli.lab import open_lab
from halving.plots._saving import FORMATS
from halving.plots._style import STYLES


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="halving", description="A tutorial on the mathematics of guessing games.")
    commands = parser.add_subparsers(dest="command", required=True)

    lab = commands.add_parser("lab", help="copy the notebooks to a folder and open them in JupyterLab")
    lab.usage = "halving lab [FOLDER] [JupyterLab's options, such as --port 8890]"
    lab.description = "FOLDER is halving-notebooks by default. Files that it already has are never overwritten."

    handout = commands.add_parser("handout", help="write the notebooks for a class, without their solutions")
    handout.description = "Write the notebooks with their work cells and hints, and without their solutions."
    handout.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("halving-handout"),
        metavar="FOLDER",
        help="a new or empty folder (default: halving-handout)",
    )

    figures = commands.add_parser("figures", help="run notebooks and write their figures", allow_abbrev=False)
    figures.add_argument("notebooks", nargs="*", type=Path, help="files or folders (default: the whole tutorial)")
    figures.add_argument("--out", type=Path, default=Path("figures"), metavar="FOLDER", help="default: figures")
    figures.add_argument("--format", action="append", help="svg, pdf or png, or several with commas (default: all)")
    figures.add_argument("--style", choices=STYLES, help="default: each notebook's own, which is paper in the tutorial")
    figures.add_argument("--dark", action="store_true", help="light lines and type on a dark background")
    return parser


def _formats(typed: Sequence[str] | None) -> list[str]:
    """Return the formats that are meant by, say, `--format svg,.PDF --format png`. With none typed, that is all."""
    suffixes = ",".join(typed or FORMATS).replace(".", "").split(",")
    return [match_name(suffix, FORMATS, "format") for suffix in suffixes]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = _parser()
    options, others = parser.parse_known_args(arguments)
    try:
        if options.command == "lab":
            open_lab(others)
        elif others:
            parser.error(f"unrecognized arguments: {' '.join(others)}")
        elif options.command == "handout":
            write_handout(options.folder.expanduser())
        else:
            formats = _formats(options.format)
            export(options.notebooks, options.out.expanduser(), formats=formats, style=options.style, dark=options.dark)
    except (ValueError, OSError) as error:
        print(f"halving: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("halving: interrupted.", file=sys.stderr)
        return 130
    return 0
