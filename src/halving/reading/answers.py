"""The ways in which people write yes and no."""

from collections import Counter

_PAIRS = """
    yes/no true/false y/n t/f x/o 1/0 x/0 oui/non o/n vrai/faux ja/nein j/n wahr/falsch ja/nee waar/onwaar ja/nej ja/nei
    sí/no si/no sì/no s/n verdadero/falso vero/falso sim/não tak/nie ano/ne da/ne igen/nem kyllä/ei evet/hayır
    да/нет так/ні ναι/όχι はい/いいえ 是/否 예/아니요
"""
PAIRS = [(yes, no) for yes, no in (pair.split("/") for pair in _PAIRS.split())]
TICKS = {"✓", "✔", "✔️", "✅", "☑"}
CROSSES = {"-", "–", "—", "✗", "✘", "❌", "×", "☐"}
MARKS = {yes for yes, _ in PAIRS} - {"o"} | TICKS | {"○", "*", "+"}  # any of these, against blanks, is a yes
ANSWERS = MARKS | CROSSES | {no for _, no in PAIRS}

_VOCABULARIES = [
    *PAIRS,
    *((tick, "x") for tick in sorted(TICKS)),
    *((mark, cross) for mark in sorted(MARKS) for cross in sorted(CROSSES)),
]


def likeliest_pair(tally: Counter[str]) -> tuple[str, str]:
    """Return the yes and the no that cover most cells of a column, given how often each value is used."""
    return max(_VOCABULARIES, key=lambda pair: tally[pair[0]] + tally[pair[1]])
