"""Time the search of halving.replies against wordle_baseline.py, and measure halving.wordle's advice.

With no files, both run on our own likeliest words. Give the game's lists, a word per line, to run on those.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

import halving
import wordle_baseline
from halving import replies, wordle

AS_COLOURS = str.maketrans("012", ".YG")


def time_the_search(guesses: list[str], secrets: list[str], width: int) -> None:
    """Print the total and the CPU time of the baseline's search, and of ours."""
    seconds = []
    totals = []
    for make_table, least_total in [
        (wordle_baseline.wordle_table, wordle_baseline.least_total),
        (wordle.table, replies.least_total),
    ]:
        start = time.process_time()
        totals.append(least_total(make_table(guesses, secrets), width))
        seconds.append(time.process_time() - start)
    print(f"Table and search at width {width}: totals {totals[0]:,} (baseline) and {totals[1]:,} (halving)")
    print(f"  CPU time {seconds[0]:.2f} s and {seconds[1]:.2f} s: {seconds[0] / seconds[1]:.1f}x", flush=True)
    if totals[1] > totals[0]:
        sys.exit("The package found a worse strategy than the baseline.")


def measure_the_advice(guesses: list[str], secrets: list[str], *, hard: bool, opener: str | None) -> None:
    """Follow the advice for every secret. Games that have gone alike so far share one call."""
    allowed = set(guesses)
    lengths: Counter[int] = Counter()
    missed: list[str] = []  # the secrets that our list lacks
    refused: set[str] = set()  # those whose game has a guess that is not allowed
    seconds: list[float] = []

    def walk(played: list[tuple[str, str]], left: list[str]) -> None:
        start = time.process_time()
        try:
            guess = opener if opener and not played else wordle.advise(played, hard=hard).guess
        except halving.Refusal:
            missed.extend(left)
            return
        seconds.append(time.process_time() - start)
        if guess not in allowed:
            refused.update(left)

        groups = defaultdict(list)
        for secret, reply in zip(left, wordle.table([guess], left)[0], strict=True):
            colours = np.base_repr(reply, 3).zfill(5).translate(AS_COLOURS)
            groups[colours].append(secret)
        if groups.pop("GGGGG", None):
            lengths[len(played) + 1] += 1
        for colours, group in groups.items():
            walk([*played, (guess, colours)], group)

    walk([], secrets)
    games = halving.Distribution(lengths)
    print(f"Advice{' in hard mode' if hard else ''}: reached {games.total:,}, and missed {sorted(missed)}")
    print(f"  mean {float(games.mean):.3f}; games by length {dict(games.counts)}")
    print(f"  games with a guess that is not allowed: {len(refused)}")
    print(f"  CPU time {seconds[0]:.2f} s for the first turn, and at most {max(seconds[1:]):.2f} s later", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("secrets", nargs="?", type=Path, help="the answers")
    parser.add_argument("guesses", nargs="?", type=Path, help="the other words that may be guessed")
    parser.add_argument("--width", type=int, default=10)
    parser.add_argument("--opener", help="play this word first, and only then follow the advice")
    parser.add_argument("--only", choices=["search", "advice"])
    options = parser.parse_args()
    if options.secrets:
        secrets = options.secrets.read_text(encoding="utf-8").split()
        others = options.guesses.read_text(encoding="utf-8").split() if options.guesses else []
    else:
        chances = wordle.advise([]).chances
        secrets = list(chances.index[chances == chances.max()])
        others = list(chances.index)
    guesses = list(dict.fromkeys(secrets + others))
    print(f"Wordle: {len(secrets):,} secrets and {len(guesses):,} guesses")
    if options.only != "advice":
        time_the_search(guesses, secrets, options.width)
    if options.only != "search":
        measure_the_advice(guesses, secrets, hard=False, opener=options.opener)
        measure_the_advice(guesses, secrets, hard=True, opener=options.opener)


if __name__ == "__main__":
    main()
