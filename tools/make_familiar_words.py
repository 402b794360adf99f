"""Make src/halving/data/familiar_words.txt, the word game's secrets. The README beside that file gives the method."""

from pathlib import Path

import pandas as pd

import halving

DATA = Path(__file__).parent.parent / "src/halving/data"
HOW_MANY = 1000

# These labels are model-labelled: a model read the commonest words, once.
NOT_FOR_CLASS = """
abuse booty bowel cigar death drunk dwarf dying fatal freak hairy latex loser lover naked pagan panty poker rifle
thong urine
"""
CHIEFLY_NAMES = """
adobe aspen bible butte chile china dolly harry holly mason patty peter roman sally smith trump
"""
SPELT_TWO_WAYS = "color favor fiber fibre honor meter metre"
NOT_EVERYDAY = """
annex avail borne canon circa corps debug franc gamma genus gonna inlet inter kinda matte maxim multi optic parse proxy
rouge serum sigma theta tract wanna
"""


def main() -> None:
    screened = pd.read_csv(DATA / "five_letter_words.csv", keep_default_na=False)
    is_common = screened["weight"] == screened["weight"].max()
    is_polite = screened["probe"] == 1
    left_out = " ".join([NOT_FOR_CLASS, CHIEFLY_NAMES, SPELT_TWO_WAYS, NOT_EVERYDAY]).split()
    candidates = [word for word in screened["word"][is_common & is_polite] if word not in left_out]

    counts = halving.english_words()
    commonest = sorted(candidates, key=lambda word: counts.get(word, 0), reverse=True)[:HOW_MANY]
    (DATA / "familiar_words.txt").write_text("\n".join(sorted(commonest)) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
