"""Greedy play, which always asks the most even question, and its opposite (chapter 4)."""

import numpy as np

from halving.guesswho.masks import Masks, Rule, members


def balance_rule(masks: Masks, *, lopsided: bool = False) -> Rule:
    """Return the rule that asks the first question to split the weight most evenly, or least evenly.

    Notebook 04, "Build a tree from a rule", has each in one line. Here numpy weighs all the questions at once.
    """
    answers, few = masks.answers(), masks.all_alike_up_to
    odds = np.array(masks.odds, dtype=np.int64 if sum(masks.odds) < 2**62 else object)

    def question(position: int) -> int | None:
        if position.bit_count() <= few:
            return next((i for i, yes in enumerate(masks.questions) if 0 < yes & position < position), None)
        seats = np.fromiter(members(position), int)
        rows, weights = answers[seats], odds[seats]
        if not len(useful := (rows != rows[0]).any(axis=0).nonzero()[0]):
            return None
        if not (whole := weights.sum()):  # faces that all weigh nothing count as equally likely
            weights, whole = weights + 1, len(weights)
        imbalance = abs(2 * np.einsum("f,fq->q", weights, rows)[useful] - whole)
        return int(useful[imbalance.argmax() if lopsided else imbalance.argmin()])

    return question
