"""A secret chosen to beat you: the best that the hider and the seeker can both do. Notebook 11 explains it."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from halving._checks.messages import Refusal, counted, shown
from halving._checks.numbers import expect_integer
from halving._distribution import with_decimal
from halving._frozen import FrozenDict
from halving._guesswho.board import Board
from halving._guesswho.strategies import optimal_tree
from halving._guesswho.tree import Tree, unweighted
from halving._hider import zero_sum
from halving._hider.simplex import Lengths
from halving._search.knuth import good_depths

MOST_SECRETS = 256
MOST_HIDERS_FACES, MOST_SEEKERS_QUESTIONS = 40, 60
QUIET_SECONDS = 6  # of this thread's own work, so that a busy machine adds no bar to the tutorial's outputs


@dataclass(frozen=True)
class Search:
    """A strategy for the number game. It guesses, of the numbers left, the one with the least depth."""

    depths: Mapping[int, int]


Strategy = Search | Tree


@dataclass(frozen=True, repr=False)
class HideAndSeek:
    """The solved game. The hider's chances force a mean of `value` or more, and the seeker's of `value` or less."""

    value: Fraction
    hider: Mapping[Any, Fraction]
    seeker: tuple[tuple[Fraction, Strategy], ...]

    def __repr__(self) -> str:
        mixed = "one strategy" if len(self.seeker) == 1 else f"{len(self.seeker)} strategies"
        secrets = counted(len(self.hider), "secret")
        return f"<HideAndSeek: {secrets}, value {with_decimal(self.value)}; the seeker uses {mixed}>"


def _solve(
    groups: Sequence[Sequence[Any]], best_replies: Callable[[dict[Any, int]], list[Strategy]], secrets: Sequence[Any]
) -> HideAndSeek:
    """Solve a game in which the secrets of a group share one chance, and so do the strategies of one reply.

    Groups are single secrets, or a number and its mirror image. The best replies then come in mirrored pairs.
    """
    from tqdm.auto import tqdm  # slow to import

    found: dict[Lengths, list[Strategy]] = {}
    started = time.thread_time()

    def reply(weights: Sequence[int]) -> Lengths:
        if time.thread_time() - started > QUIET_SECONDS:
            progress.update(max(1, len(found) - progress.n))
        pairs = zip(groups, weights, strict=True)
        strategies = best_replies({secret: 2 * weight // len(group) for group, weight in pairs for secret in group})
        # Adding 1 changes no one's choice, and keeps a lone face's length above zero.
        lengths = tuple(1 + sum(strategy.depths[group[0]] for strategy in strategies) for group in groups)
        found.setdefault(lengths, strategies)
        return lengths

    with tqdm(desc="Finding best replies", unit=" replies", delay=1, leave=False) as progress:
        hider_mix, seeker_mix = zero_sum.solve(reply, list(map(len, groups)))
    chances = {secret: p / len(group) for group, p in zip(groups, hider_mix, strict=True) for secret in group}
    seeker: dict[Strategy, Fraction] = defaultdict(Fraction)
    for lengths, chance in seeker_mix.items():
        for strategy in found[lengths]:
            seeker[strategy] += chance / len(found[lengths])
    return _checked({secret: chances[secret] for secret in secrets}, seeker, best_replies)


def _checked(
    hider: dict[Any, Fraction], seeker: dict[Strategy, Fraction], best_replies: Callable[[Any], list[Strategy]]
) -> HideAndSeek:
    """Return the result, once exact arithmetic has shown that each side forces the same value."""
    scale = math.lcm(*(chance.denominator for chance in hider.values()))
    reply = best_replies({secret: int(chance * scale) for secret, chance in hider.items()})[0]
    at_least = sum((chance * reply.depths[secret] for secret, chance in hider.items()), Fraction(0))
    at_most = max(sum(chance * strategy.depths[secret] for strategy, chance in seeker.items()) for secret in hider)
    if at_least != at_most or any(sum(mix) != 1 or min(mix) < 0 for mix in (hider.values(), seeker.values())):
        raise ArithmeticError(f"The hider forces {at_least} and the seeker {at_most}. This is a fault in Halving.")
    likeliest_first = sorted(seeker, key=seeker.__getitem__, reverse=True)
    return HideAndSeek(at_least, FrozenDict(hider), tuple((seeker[s], s) for s in likeliest_first))


def _best_searches(weights: dict[int, int]) -> list[Strategy]:
    """Return the cheapest search, as in notebook 09's "The best tree", and its mirror image."""
    depths = good_depths(np.array([weights[number] for number in sorted(weights)], dtype=object)).tolist()
    return [Search(FrozenDict(enumerate(order, 1))) for order in (depths, depths[::-1])]


def _best_trees(board: Board, weights: dict[str, int]) -> list[Strategy]:
    return [unweighted(optimal_tree(board.weighted(weights), time_limit=None))]


def hide_and_seek(secrets: int | Board) -> HideAndSeek:
    """Solve the game in which the hider picks a number from 1 to `secrets`, or a board's face, to delay the seeker.

    Each side draws its choice at random, with chances that the other may know.
    """
    if not isinstance(secrets, Board):
        size = expect_integer(secrets, "Unless it is a Board, the number of secrets")
        if size > MOST_SECRETS:
            raise Refusal(f"{shown(size)} secrets are too many for hide_and_seek: the limit is {MOST_SECRETS}.")
        mirror_images = [sorted({low, size + 1 - low}) for low in range(1, (size + 1) // 2 + 1)]
        return _solve(mirror_images, _best_searches, range(1, size + 1))
    if len(secrets.names) > MOST_HIDERS_FACES or len(secrets.questions) > MOST_SEEKERS_QUESTIONS:
        raise Refusal(
            f"This board has {counted(len(secrets.names), 'face')} and {counted(len(secrets.questions), 'question')}, "
            f"and hide_and_seek's limits are {MOST_HIDERS_FACES} and {MOST_SEEKERS_QUESTIONS}. "
            "Remove some with without()."
        )
    if len(set(secrets.weights.values())) > 1:
        raise Refusal(
            "In hide_and_seek the hider chooses the weights, so the board cannot have its own. "
            "Use board.weighted(dict.fromkeys(board.names, 1))."
        )
    return _solve([[name] for name in secrets.names], partial(_best_trees, secrets), secrets.names)
