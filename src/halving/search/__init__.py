"""Higher or lower: chapters 1 to 3, and 9.

`play` plays the game, and `formulas` gives its cost without playing. `words` and `knuth` are for secrets that are not
equally likely.
"""
