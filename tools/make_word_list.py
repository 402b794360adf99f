"""Make src/halving/data/five_letter_words.csv from SCOWL. The README beside that file gives the method.

On Debian or Ubuntu, install the package `scowl` and run this script. Elsewhere, give it SCOWL's folder of lists.
"""

import re
import sys
import tomllib
import unicodedata
from pathlib import Path

HERE = Path(__file__).parent
TARGET = HERE.parent / "src/halving/data/five_letter_words.csv"

WEIGHTS = {35: 25_000, 50: 10_000, 60: 2_000, 70: 500, 80: 50}  # for the words up to each of SCOWL's levels
INFLECTED = 50  # a plural or a past tense is this many times less likely
WELL_KNOWN = 70  # a rarer word is advised only if it could be the answer
REGIONAL = 70  # the commonest level for a word that only Australia uses, such as "chook"


def read_levels(files: list[Path]) -> dict[str, int]:
    """Return each lower-case word, without its accents, and the commonest level at which it is listed."""
    levels: dict[str, int] = {}
    for file in files:
        level = max(int(file.suffix[1:]), REGIONAL if file.name.startswith("australian") else 0)
        plain = unicodedata.normalize("NFD", file.read_text(encoding="utf-8")).encode("ascii", "ignore").decode()
        for word in re.findall(r"(?m)^[a-z]+$", plain):
            levels[word] = min(level, levels.get(word, level))
    return levels


def is_inflected(word: str, levels: dict[str, int]) -> bool:
    """Tell whether a word is another with -s or -ed added. An obscure stem does not count, or "genus" would."""
    endings = [("(?<!s)s", ""), ("(?<=[sxzho])es", ""), ("ie[sd]", "y"), ("ed", ""), ("ed", "e")]
    stems = {re.sub(f"{ending}$", instead, word) for ending, instead in endings} - {word}
    return any(levels.get(stem, 100) <= max(levels[word], 50) for stem in stems)


def main(scowl: Path) -> None:
    by_eye = tomllib.loads((HERE / "word_list_labels.toml").read_text(encoding="utf-8"))
    labels = {label: set(words.split()) for label, words in by_eye.items()}
    levels = read_levels(list(scowl.glob("*-words.*")))
    shortened = read_levels(list(scowl.glob("*-abbreviations.*")))
    levels |= {word: shortened[word] for word in labels["clipped"]}
    lines = ["word,weight,probe"]
    for word, level in sorted(levels.items()):
        if len(word) == 5 and level <= max(WEIGHTS) and word not in labels["names"] | labels["offensive"]:
            weight = next(weight for top, weight in WEIGHTS.items() if level <= top)
            weight //= INFLECTED if is_inflected(word, levels) else 1
            is_probe = level <= WELL_KNOWN and word not in labels["awkward"]
            lines.append(f"{word},{weight},{int(is_probe)}")
    TARGET.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    print(f"{len(lines) - 1:,} words")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/dict/scowl"))
