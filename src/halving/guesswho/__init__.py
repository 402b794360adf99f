"""Guess Who: chapters 4 to 7, and 10.

Read in this order. `board` holds the faces, and `masks` turns a set of them into one integer. `tree` is a strategy, and
`strategies` grows one from a rule: `greedy`, the `pessimist`, or the `solver`, which finds the best with its `bounds`.
`race` and `duel` are the games for two.
"""
