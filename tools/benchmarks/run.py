"""Time the package against the plain programs in baselines.py. docs/performance.md gives the method."""

import multiprocessing
import platform
import resource
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd

import baselines
import halving

HERE = Path(__file__).parent


def timed(function: Callable[[], object], repeats: int) -> tuple[float, object]:
    """Return the best time of several calls, and the result.

    A quick call is repeated for two seconds, so that a brief slowing of the machine cannot spoil every timing.
    """
    times: list[float] = []
    while len(times) < repeats or (repeats > 1 and sum(times) < 2):
        start = time.perf_counter()
        result = function()
        times.append(time.perf_counter() - start)
    return min(times), result


def ratio(label: str, baseline: tuple[float, object], ours: tuple[float, object]) -> float:
    if not np.array_equal(baseline[1], ours[1]):
        sys.exit(f"{label}: the package and the baseline disagree")
    print(f"{label:<44}{baseline[0]:>10.4f} s{ours[0]:>10.4f} s{baseline[0] / ours[0]:>9.1f}x", flush=True)
    return baseline[0] / ours[0]


def masks(board: halving.Board) -> list[int]:
    return [sum(1 << i for i in np.flatnonzero(column).tolist()) for column in board.to_frame().to_numpy().T]


def solver_ratio(label: str, board: halving.Board, baseline: Callable[[int, list[int]], int], repeats: int) -> float:
    return ratio(
        label,
        timed(partial(baseline, len(board.names), masks(board)), repeats),
        timed(lambda: halving.optimal_tree(board, time_limit=None).total, repeats),
    )


def weighted_ratio() -> None:
    """Solve the classic board under ten seeded draws of weights from 1 to 100."""
    board = halving.classic_board()
    questions, draws = masks(board), np.random.default_rng(0).integers(1, 101, (10, len(board.names))).tolist()
    by_name = [dict(zip(board.names, weights, strict=True)) for weights in draws]
    ratio(
        "optimal_tree, classic board, 10 weightings",
        timed(lambda: [baselines.memoised_weighted_total(weights, questions) for weights in draws], 2),
        timed(lambda: [halving.optimal_tree(board.weighted(weights)).total for weights in by_name], 5),
    )


def random_board(faces: int, questions: int, density: float, seed: int) -> halving.Board:
    rows = np.unique(np.random.default_rng(seed).random((faces, questions)) < density, axis=0)
    return halving.Board.from_frame(pd.DataFrame(rows))


def commonest(count: int) -> dict[str, object]:
    return dict(sorted(halving.english_words().items(), key=lambda pair: -pair[1])[:count])


# Each job returns the call to time, so that making its input is left out.
JOBS: dict[str, Callable[[], Callable[[], object]]] = {
    "search_lengths(10**8)": lambda: partial(halving.search_lengths, 10**8),
    "search_distribution(10**100)": lambda: partial(halving.search_distribution, 10**100),
    "optimal_tree, 1,000 faces, one question each": lambda: partial(
        halving.optimal_tree, halving.Board.from_frame(pd.DataFrame(np.eye(1000, dtype=bool)))
    ),
    "optimal_tree, 5,000 x 200, to its time limit": lambda: partial(
        halving.optimal_tree, random_board(5000, 200, 0.1, 0)
    ),
    "strategies, 5,000 x 1,000, time_limit=1": lambda: partial(
        halving.strategies, random_board(5000, 1000, 0.05, 0), time_limit=1
    ),
    "duel, classic board": lambda: partial(halving.duel, halving.classic_board(), rules="guess"),
    "hide_and_seek(100)": lambda: partial(halving.hide_and_seek, 100),
    "hide_and_seek(256)": lambda: partial(halving.hide_and_seek, 256),
    "hide_and_seek, classic board": lambda: partial(halving.hide_and_seek, halving.classic_board()),
    "word_search, commonest 5,000": lambda: partial(halving.word_search, commonest(5000)),
    "word_search, all 82,769": lambda: partial(halving.word_search, halving.english_words()),
}


def measure(label: str) -> str:
    warnings.simplefilter("ignore", halving.Notice)
    seconds, _ = timed(JOBS[label](), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return f"{label:<44}{seconds:>10.4f} s{peak:>9.0f} MB"


def main() -> None:
    print(f"Python {platform.python_version()}, numpy {np.__version__}, {platform.machine()}")
    # These come first, because a new process inherits its parent's peak memory.
    print(f"\n{'Each in a new process':<44}{'time':>12}{'peak':>12}")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for line in pool.map(measure, JOBS):
            print(line, flush=True)

    print(f"\n{'':<44}{'baseline':>12}{'halving':>12}{'ratio':>10}")
    ratio(
        "search_lengths(267_751)",
        timed(lambda: baselines.loop_over_secrets(267_751), 3),
        timed(lambda: halving.search_lengths(267_751), 20),
    )
    solver_ratio("optimal_tree, classic board", halving.classic_board(), baselines.memoised_total, 10)
    weighted_ratio()
    boards = {f"sparse_{n}x50": halving.read_board(HERE / f"sparse_{n}x50.csv") for n in (80, 100, 200, 300)}
    others = {
        f"random, {n} faces, density {p}": random_board(n, 50, p, 1) for n, p in ((70, 0.1), (130, 0.15), (250, 0.2))
    }
    for group in boards, others:
        ratios = [solver_ratio(label, board, baselines.bounded_total, 2) for label, board in group.items()]
        print(f"{'  geometric mean':<68}{geometric_mean(ratios):>9.1f}x")


if __name__ == "__main__":
    main()
