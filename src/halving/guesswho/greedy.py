"""Greedy play, which always asks the most even question, and its opposite (chapter 4)."""

import numpy as np

from halving.guesswho.masks import Masks, Rule, members


def balance_rule(masks: Masks, *, lopsided: bool = False) -> Rule:
    """Return the rule that asks the first question to split the weight most evenly, or least evenly.

    Chapter 4 writes each of these rules in a line. Here numpy weighs all the questions at once.

    >>> four_faces = Masks(questions=(0b0001, 0b0011), weights=(1, 1, 1, 1))
    >>> balance_rule(four_faces)(four_faces.everyone)  # question 1 splits them two and two
    1
    """
    answers = masks.answers()
    fits_numpy = sum(masks.odds) < 2**62
    odds = np.array(masks.odds, dtype=np.int64 if fits_numpy else object)
    few = masks.all_alike_up_to

    def first_useful(position: int) -> int | None:
        for index, question in enumerate(masks.questions):
            if position & question not in (0, position):
                return index
        return None

    def question(position: int) -> int | None:
        if position.bit_count() <= few:
            return first_useful(position)

        seats = np.fromiter(members(position), int)
        rows = answers[seats]
        (useful,) = (rows != rows[0]).any(axis=0).nonzero()  # the questions on which the faces differ
        if len(useful) == 0:
            return None

        weights = odds[seats]
        whole = weights.sum()
        if whole == 0:  # faces that all weigh nothing count as equally likely
            weights = weights + 1
            whole = len(weights)
        yes_weight = np.einsum("f,fq->q", weights, rows)[useful]  # for each question, the weight that says yes
        imbalance = abs(2 * yes_weight - whole)
        return int(useful[imbalance.argmax() if lopsided else imbalance.argmin()])

    return question
