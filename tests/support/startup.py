"""Figures are made of so many small objects that collecting garbage at the usual rate slows the tests."""

import gc

gc.set_threshold(200_000)
