"""Run first by each test process, and by each of nbval's kernels, to save time."""

import gc
import sys

gc.set_threshold(200_000)  # figures are made of very many small objects
# nbformat imports jsonschema, which spends two seconds on this optional library's grammars. No test needs them.
sys.modules["rfc3987_syntax"] = None
