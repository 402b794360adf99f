"""Fonts: find the one that a reader asks for, and make sure that every letter of a drawing is in one."""

import logging
import os
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager, get_font
from matplotlib.text import Text

from halving._checks.messages import Refusal, announce
from halving._checks.names import comparable
from halving._checks.wording import listed, shown

USUAL_FONT = "DejaVu Sans"  # it comes with matplotlib, and has our ★ ◆ ▲
_KINDS = ("serif", "sans-serif", "monospace")  # matplotlib chooses a font for each
# For scripts that matplotlib's own font lacks: the usual fonts of Linux, Windows and macOS.
_FALLBACKS = ["Noto Sans CJK JP", "Noto Sans Thai", "Noto Sans Devanagari", "Droid Sans Fallback", "Microsoft YaHei"]
_FALLBACKS += ["Malgun Gothic", "Leelawadee UI", "Nirmala UI", "Hiragino Sans", "Arial Unicode MS"]
_BOXES = "Last Resort High-Efficiency"  # matplotlib's font of boxes. Unless it is asked for, each box brings a warning


def find_font(font: object) -> str:
    """Return matplotlib's name for a font, given its name in any letter case or its file."""
    if not isinstance(font, str | os.PathLike):
        raise Refusal(f"font must be a font's name, such as 'Georgia', or its file, not {shown(font)}.")
    if Path(font).suffix.lower() in (".ttf", ".otf", ".ttc"):
        return _load(Path(font).expanduser())

    wanted = comparable(str(font))
    if wanted not in _known_fonts():
        _load_new_fonts()
    known = _known_fonts()
    if wanted in known:
        return known[wanted]
    near = get_close_matches(wanted, known, n=4, cutoff=0.3) or _KINDS
    raise Refusal(
        f"There is no font {shown(font)} on this computer. The nearest are: {listed(known[name] for name in near)}. "
        'Choose one, or give a file, as in font="Roboto-Regular.ttf".'
    )


def _known_fonts() -> dict[str, str]:
    return {comparable(name): name for name in (*_KINDS, *sorted(fontManager.get_font_names()))}


def _load(file: Path) -> str:
    """Load a font's file and any others of its family beside it, such as the bold. Return the family's name."""
    try:
        family = get_font(file).family_name
        fontManager.addfont(file)
    except (OSError, RuntimeError):
        raise Refusal(f"Cannot read a font from {file.absolute()}. Check that it is there, and is a font.") from None
    for other in sorted(file.parent.glob(f"*{file.suffix}")):
        with suppress(OSError, RuntimeError):
            if other != file and get_font(other).family_name == family:
                fontManager.addfont(other)
    return family


def _load_new_fonts() -> None:
    """Look for fonts installed since matplotlib made its list of them, which it does only once."""
    listed_already = {entry.fname for entry in fontManager.ttflist}
    for file in sorted(set(findSystemFonts()) - listed_already):
        with suppress(Exception):  # matplotlib too passes over any font that it cannot read
            fontManager.addfont(file)


def accept_nearest_weights() -> None:
    """Stop matplotlib logging a line for each size of type when a font has no bold. Its nearest weight will do."""
    logging.getLogger("matplotlib.font_manager").addFilter(_is_not_about_weight)


def _is_not_about_weight(record: logging.LogRecord) -> bool:
    return "Failed to find font weight" not in str(record.msg)


def is_all_truetype(drawing: Artist) -> bool:
    """Tell whether a drawing has no .otf font. Those have curves that matplotlib cannot put in a PDF as TrueType."""
    families = {family for text in drawing.findobj(Text) for family in text.get_fontfamily()}
    return not any(findfont(FontProperties(family=[family])).lower().endswith(".otf") for family in families)


def _lacking(text: str, family: list[str]) -> list[str]:
    """Return the letters of a text that none of these fonts has."""
    fonts = [get_font(findfont(FontProperties(family=[name]))) for name in family]
    letters = sorted(letter for letter in set(text) if letter.isprintable())
    return [letter for letter in letters if not any(font.get_char_index(ord(letter)) for font in fonts)]


def check_fonts(drawing: Artist) -> None:
    """Give the fallback fonts to each text that needs them, and one notice if a letter is in none of them."""
    foreign = [text for text in drawing.findobj(Text) if not text.get_text().isascii()]
    needy = [text for text in foreign if _lacking(text.get_text(), text.get_fontfamily())]
    if not needy:
        return

    installed = set(fontManager.get_font_names())
    own = rcParams["font.family"]
    family = own + [font for font in (USUAL_FONT, *_FALLBACKS) if font in installed and font not in own]
    last_resort = [_BOXES] if _BOXES in installed else []
    for text in needy:
        text.set(fontfamily=family + last_resort, fontweight="normal")  # some have no bold

    if missing := _lacking("".join(text.get_text() for text in needy), family):
        remedy = 'plots.use_style(font="its file.ttf")'
        announce([f"No font in use has {listed(missing, most=5)}. Choose one that does, and draw again: {remedy}"])
