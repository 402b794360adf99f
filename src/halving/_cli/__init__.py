"""The `halving` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from halving._cli.figures import export
from halving._cli.lab import attach_values, open_lab
from halving.plots._saving import FORMATS
from halving.plots._style import STYLES


def _formats(text: str) -> list[str]:
    formats = [part.strip().lstrip(".").lower() for part in text.split(",")]
    if unknown := set(formats) - set(FORMATS):
        raise argparse.ArgumentTypeError(f"{min(unknown)!r} is not a format. Choose from {', '.join(FORMATS)}.")
    return formats


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="halving", description="A tutorial on the mathematics of guessing games.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="copy the notebooks to a folder and open them in JupyterLab",
        description="Existing files are never overwritten. Other options, such as --port, go to JupyterLab.",
        allow_abbrev=False,
    )
    lab.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="default: halving-notebooks")
    figures = commands.add_parser("figures", help="run notebooks and write their figures", allow_abbrev=False)
    figures.add_argument(
        "notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help="files or folders (default: the whole tutorial)"
    )
    figures.add_argument("--out", type=Path, default=Path("figures"), metavar="FOLDER", help="default: figures")
    figures.add_argument(
        "--format", type=_formats, action="extend", help="svg, pdf or png, or several with commas (default: all three)"
    )
    figures.add_argument("--style", choices=STYLES, help="default: each notebook's own, which is paper in the tutorial")
    figures.add_argument("--dark", action="store_true", help="light lines and type on a dark background")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = _parser()
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    options, others = parser.parse_known_args(attach_values(arguments) if arguments[:1] == ["lab"] else arguments)
    try:
        if options.command == "lab":
            return open_lab((options.folder or Path("halving-notebooks")).expanduser(), others)
        if others:
            parser.error(f"unrecognized arguments: {' '.join(others)}")
        formats = options.format or list(FORMATS)
        export(options.notebooks, options.out.expanduser(), formats=formats, style=options.style, dark=options.dark)
    except (ValueError, OSError) as error:
        print(f"halving: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("halving: interrupted.", file=sys.stderr)
        return 130
    return 0
