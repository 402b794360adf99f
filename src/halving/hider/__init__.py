"""A secret chosen to beat you: the zero-sum game of chapter 11.

Start with `game`. `zero_sum` finds the strategies that matter, and `simplex` makes the answer exact.
"""
