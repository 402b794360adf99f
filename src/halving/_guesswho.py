"""Part of the migration of stored pickles: releases 1.0 to 2.0 name three modules of a package that stood here."""

import sys

from halving.guesswho import board, masks, tree

sys.modules.update({f"{__name__}.board": board, f"{__name__}.masks": masks, f"{__name__}.tree": tree})
