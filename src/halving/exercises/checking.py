"""`halving.check`: find an exercise's key, judge the reader's answer by it, and say how they did.

The keys are in chapters/NN.json. tools/refresh_notebooks.py writes them by running the solutions that the chapter
shows, so a check runs no solution and reads none of the reader's variables.
"""

import json
from pathlib import Path
from typing import Any

from halving._checks.messages import Refusal
from halving._checks.wording import shown
from halving.exercises.functions import FunctionKey, judge_function
from halving.exercises.values import Key, judge_value
from halving.exercises.verdict import Verdict

CHAPTERS = Path(__file__).parent / "chapters"


def keys() -> dict[str, Any]:
    """Return every exercise's key, by its number."""
    chapters = [json.loads(path.read_bytes()) for path in sorted(CHAPTERS.glob("*.json"))]
    return {number: key for chapter in chapters for number, key in chapter.items()}


def judge(key: dict[str, Any], answer: object) -> Verdict:
    """Return the verdict on an answer, without showing it."""
    if "cases" in key:
        return judge_function(FunctionKey(**key), answer)
    return judge_value(Key(**key), answer)


def check(exercise: str, answer: object) -> Verdict:
    """Say whether an answer is right and, if not, which way to go. The result is true only if it is right.

    >>> right = check("10.1", 1)
    ✗ Higher than 1.
    >>> bool(right)
    False
    """
    known = keys()
    if not isinstance(exercise, str) or exercise not in known:
        raise Refusal(f'There is no exercise {shown(exercise)}. Give its number in quotes, such as "1.2".')
    verdict = judge(known[exercise], answer)
    print(verdict)
    return verdict
