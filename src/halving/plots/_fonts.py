"""Fonts: make sure that every letter of a drawing is in one."""

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.text import Text

from halving._checks.messages import announce
from halving._checks.wording import listed

# For scripts that matplotlib's own font lacks: the usual fonts of Linux, Windows and macOS.
_FALLBACKS = ["Noto Sans CJK JP", "Noto Sans Thai", "Noto Sans Devanagari", "Droid Sans Fallback", "Microsoft YaHei"]
_FALLBACKS += ["Malgun Gothic", "Leelawadee UI", "Nirmala UI", "Hiragino Sans", "Arial Unicode MS"]
_BOXES = "Last Resort High-Efficiency"  # matplotlib's font of boxes. Unless it is asked for, each box brings a warning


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
    family = rcParams["font.family"] + [font for font in _FALLBACKS if font in installed]
    last_resort = [_BOXES] if _BOXES in installed else []
    for text in needy:
        text.set(fontfamily=family + last_resort, fontweight="normal")  # some have no bold

    if missing := _lacking("".join(text.get_text() for text in needy), family):
        load = 'matplotlib.font_manager.fontManager.addfont("its file.ttf")'
        remedy = f'import matplotlib; {load}; matplotlib.rcParams["font.family"] += ["Its Name"]'
        announce([f"No font in use has {listed(missing, most=5)}. Add one that does, and draw again: {remedy}"])
