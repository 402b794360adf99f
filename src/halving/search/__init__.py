"""Higher-or-lower games: bisection, its formulas, and weighted words."""
