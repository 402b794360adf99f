"""A zero-sum game in which the seeker has too many strategies to list.

A strategy appears here only as its *lengths*: what it costs, in whole numbers above zero, for each choice of the
hider's. Floats find the strategies that matter, as in chapter 11, and integers finish the job.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from halving.hider.simplex import BestReply, Lengths, Simplex

Floats = NDArray[np.float64]

BLENDS = (0.5, 0.1, 0.01)  # how far to move from the best hider so far towards the latest one
PATIENCE = 20  # a strategy that goes unused for this many rounds is forgotten
MOST_ROUNDS = 2_000
CLOSE_ENOUGH = 1e-9  # the exact method closes whatever gap is left


def _solve_in_floats(strategies: Sequence[Lengths]) -> tuple[float, Floats, Floats]:
    """Return the value, the seeker's chances and the hider's, if the seeker has only these strategies."""
    from scipy.optimize import linprog  # slow to import, and nothing else needs it

    table = np.array(strategies).T
    choices, count = table.shape
    result = linprog(
        c=[0] * count + [1],  # minimise the last variable,
        A_ub=np.column_stack([table, -np.ones(choices)]),  # which no choice's mean length may pass
        b_ub=np.zeros(choices),
        A_eq=[[1] * count + [0]],
        b_eq=[1],
    )
    if not result.success:
        raise ArithmeticError(f"scipy's linprog failed, so the game is not solved: {result.message}")
    return result.fun, result.x[:-1], np.maximum(-result.ineqlin.marginals, 0)


def _as_weights(chances: Floats) -> list[int]:
    return [round(chance * 2**40) for chance in chances.tolist()]


def _least_mean(strategies: Sequence[Lengths], hider: Floats) -> float:
    """Return the mean length of the best of some strategies, against a hider."""
    return float((np.array(strategies) @ hider).min())


def _add_best_replies(best_reply: BestReply, hider: Floats) -> tuple[dict[Lengths, float], Floats]:
    """Add best replies until they stop helping. Return the chances of the seeker's strategies, and the hider's.

    The linear program's hider swings wildly from round to round. Replying to blends of it with the best hider so
    far takes a small fraction of the rounds.
    """
    first = best_reply(_as_weights(hider))
    last_used = {first: 0}  # each strategy that is kept, with the round in which it was last of use
    forced = hider @ first  # the mean that the best hider so far can force
    for turn in range(MOST_ROUNDS):
        value, chances, latest = _solve_in_floats(list(last_used))
        seeker = dict(zip(last_used, chances.tolist(), strict=True))
        if value - forced < CLOSE_ENOUGH:
            break

        last_used = {lengths: when for lengths, when in last_used.items() if turn - when <= PATIENCE}
        last_used |= {lengths: turn for lengths, chance in seeker.items() if chance > 0}
        for step in (*BLENDS, 1):
            if step == 1 and _least_mean(list(last_used), latest) < value - CLOSE_ENOUGH:
                break  # a blend has already given the seeker something better
            blend = (1 - step) * hider + step * latest
            reply = best_reply(_as_weights(blend))
            last_used[reply] = turn
            if blend @ reply > forced:
                hider = blend
                forced = blend @ reply
    return seeker, latest


def solve(best_reply: BestReply, first_hider: Sequence[int]) -> tuple[list[Fraction], dict[Lengths, Fraction]]:
    """Return the hider's chance of each choice and the seeker's of each strategy, when both play their best."""
    rough_seeker, rough_hider = _add_best_replies(best_reply, np.array(first_hider) / sum(first_hider))

    in_use = [lengths for lengths, chance in rough_seeker.items() if chance > CLOSE_ENOUGH]
    means = np.array(list(rough_seeker.values())) @ np.array(list(rough_seeker))
    tightest_first = np.lexsort([-means, -rough_hider]).tolist()  # by the hider's chance, and then by the mean length

    simplex = Simplex(len(first_hider))
    if not simplex.start_from(in_use, tightest_first):
        simplex = Simplex(len(first_hider))  # the floats misled us, so start from nothing
    return simplex.finish(list(rough_seeker), best_reply)
