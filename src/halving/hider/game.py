"""A secret chosen to beat you: the best that the hider and the seeker can both do. Chapter 11 explains it."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from halving._checks.messages import Refusal
from halving._checks.numbers import expect_integer
from halving._checks.wording import counted
from halving._frozen import FrozenDict
from halving.distribution import with_decimal
from halving.guesswho.board import Board, refuse_weights
from halving.guesswho.budget import Budget
from halving.guesswho.strategies import optimal_tree
from halving.guesswho.tree import Tree, unweighted
from halving.hider import zero_sum
from halving.hider.simplex import Lengths
from halving.search.knuth import good_depths

MOST_SECRETS = 256
MOST_FACES = 40
MOST_QUESTIONS = 60


@dataclass(frozen=True)
class Search:
    """A strategy for the number game. It guesses, of the numbers left, the one with the least depth."""

    depths: Mapping[int, int]


Strategy = Search | Tree
BestReplies = Callable[[dict[Any, int]], list[Strategy]]  # the secrets' weights -> the cheapest strategies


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


def _solve(secrets: Sequence[Any], groups: Sequence[Sequence[Any]], best_replies: BestReplies) -> HideAndSeek:
    """Solve a game in which the secrets of a group share one chance, and so do the strategies of one reply.

    Groups are single secrets, or a number and its mirror image. The best replies then come in mirrored pairs.
    """
    found: dict[Lengths, list[Strategy]] = {}

    def reply(weights: Sequence[int]) -> Lengths:
        budget.spend()
        secret_weights = {}
        for group, weight in zip(groups, weights, strict=True):
            for secret in group:
                secret_weights[secret] = 2 * weight // len(group)  # doubled, so that half of it is whole
        strategies = best_replies(secret_weights)
        # Adding 1 changes no one's choice, and keeps a lone face's length above zero.
        lengths = tuple(1 + sum(strategy.depths[group[0]] for strategy in strategies) for group in groups)
        found.setdefault(lengths, strategies)
        return lengths

    with Budget(time_limit=None) as budget:  # for its progress bar
        hider_mix, seeker_mix = zero_sum.solve(reply, list(map(len, groups)))

    hider = {}
    for group, chance in zip(groups, hider_mix, strict=True):
        for secret in group:
            hider[secret] = chance / len(group)
    seeker: dict[Strategy, Fraction] = defaultdict(Fraction)
    for lengths, chance in seeker_mix.items():
        for strategy in found[lengths]:
            seeker[strategy] += chance / len(found[lengths])
    return _checked({secret: hider[secret] for secret in secrets}, seeker, best_replies)


def _checked(hider: dict[Any, Fraction], seeker: dict[Strategy, Fraction], best_replies: BestReplies) -> HideAndSeek:
    """Return the result, once exact arithmetic has shown that each side forces the same value."""
    scale = math.lcm(*(chance.denominator for chance in hider.values()))
    reply = best_replies({secret: int(chance * scale) for secret, chance in hider.items()})[0]
    at_least = sum((chance * reply.depths[secret] for secret, chance in hider.items()), Fraction(0))

    means = [sum(chance * strategy.depths[secret] for strategy, chance in seeker.items()) for secret in hider]
    at_most = max(means)

    are_chances = all(sum(mix) == 1 and min(mix) >= 0 for mix in (hider.values(), seeker.values()))
    if at_least != at_most or not are_chances:
        raise ArithmeticError(f"The hider forces {at_least} and the seeker {at_most}. This is a fault in Halving.")
    likeliest_first = sorted(seeker, key=seeker.__getitem__, reverse=True)
    return HideAndSeek(at_least, FrozenDict(hider), tuple((seeker[s], s) for s in likeliest_first))


def _best_searches(weights: dict[int, int]) -> list[Strategy]:
    """Return the cheapest search, as in chapter 9, and its mirror image."""
    depths = good_depths(np.array([weights[number] for number in sorted(weights)], dtype=object)).tolist()
    return [Search(FrozenDict(enumerate(order, 1))) for order in (depths, depths[::-1])]


def hide_and_seek(secrets: int | Board) -> HideAndSeek:
    """Solve the game in which the hider picks a number from 1 to `secrets`, or a board's face, to delay the seeker.

    Each side draws its choice at random, with chances that the other may know.

    >>> game = hide_and_seek(3)
    >>> game.value, game.hider[2]
    (Fraction(9, 5), Fraction(1, 5))

    Among numbers, a number and its mirror image get the same chance. If the hider still has several best mixes, the one
    returned gives the first secret as small a chance as it can, then the second, and so on.
    """
    if not isinstance(secrets, Board):
        size = expect_integer(secrets, "For hide_and_seek, the number of secrets", most=MOST_SECRETS)
        mirror_images = [sorted({low, size + 1 - low}) for low in range(1, (size + 1) // 2 + 1)]
        return _solve(range(1, size + 1), mirror_images, _best_searches)
    if len(secrets.names) > MOST_FACES or len(secrets.questions) > MOST_QUESTIONS:
        raise Refusal(f"hide_and_seek takes up to {MOST_FACES} faces and {MOST_QUESTIONS} questions. Use fewer.")
    refuse_weights(secrets, "hide_and_seek, where the hider chooses the weights,")

    def best_trees(weights: dict[str, int]) -> list[Strategy]:
        return [unweighted(optimal_tree(secrets.weighted(weights), time_limit=None))]

    return _solve(secrets.names, [[name] for name in secrets.names], best_trees)
