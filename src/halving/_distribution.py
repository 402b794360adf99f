"""Part of the migration of stored pickles: releases 1.0 to 2.0 name this module as the home of Distribution."""

from halving.distribution import Distribution as Distribution
