"""What holds for every exercise. `pytest tests/notebooks/test_exercises.py -k 04` checks one chapter's."""

import ast
from fractions import Fraction

import pytest

import halving
from halving.exercises.checking import keys
from halving.exercises.verdict import WAITING
from support import prose
from support.scopes import lasting_names, top_level_names
from support.tutorial import NOTEBOOKS, cells, exercises_of, solutions

CHAPTERS = [number for number in NOTEBOOKS if number != "00"]
NONSENSE = [None, "", "no idea!", float("nan"), float("inf"), 10**400, [], {}, [[1]], object(), 1j, b"33"]


@pytest.fixture(scope="module", params=CHAPTERS)
def number(request):
    return request.param


@pytest.fixture(scope="module")
def solved(number):
    """Return each exercise with what its solution does."""
    assert exercises_of(number), "this chapter has no work cell"
    return [(exercise, solutions(number)[exercise.number]) for exercise in exercises_of(number)]


def test_the_stored_keys_and_results_come_from_the_solutions(number, solved):
    stale = "run tools/refresh_notebooks.py"
    stored = {name: key for name, key in keys().items() if name.startswith(f"{int(number)}.")}
    assert stored == {exercise.number: solution.key for exercise, solution in solved}, stale
    assert [exercise.answer for exercise, _ in solved] == cells(number, tag="answer")
    for exercise, solution in solved:
        assert f"Exercise {exercise.number}" in exercise.question.source
        assert solution.result, f"the solution of {exercise.number} shows nothing"
        assert exercise.answer.source == exercise.with_result(solution.result), stale


def test_the_solution_passes(solved):
    for exercise, solution in solved:
        assert halving.check(exercise.number, solution.variables[exercise.checked]), exercise.number


def test_each_likely_mistake_fails_and_is_named(solved):
    for exercise, solution in solved:
        assert exercise.settings["mistakes"], exercise.number
        for mistake in exercise.settings["mistakes"]:
            answer = eval(mistake["answer"], solution.variables)
            if exercise.settings.get("share"):
                answer = f"{100 * float(answer)}%"
            elif exercise.settings.get("percent"):
                answer = f"{float(answer)}%"
            verdict = halving.check(exercise.number, answer)
            assert not verdict and mistake["say"] in str(verdict), (exercise.number, mistake)


def test_nonsense_is_never_right(number):
    for exercise in exercises_of(number):
        assert [answer for answer in NONSENSE if halving.check(exercise.number, answer)] == []


def test_an_untouched_cell_waits(number):
    for exercise in exercises_of(number):
        assert "".join(output.text for output in exercise.work.outputs) == f"{WAITING}\n", exercise.number


def test_no_hint_or_verdict_gives_a_number_away(solved):
    """Small numbers are let pass, since they turn up by chance."""
    for exercise, solution in solved:
        given = {found[0] for found in prose.numbers(exercise.question.source)}
        advice = " ".join([exercise.hint.source, *(mistake["say"] for mistake in exercise.settings["mistakes"])])
        quoted = [found[0] for found in prose.numbers(advice) if found[0] not in given]
        telling = [text for text in quoted if "." in text or prose.exact(text) > 12]
        secrets = [item for item in solution.key.get("right", [[]])[0] if not isinstance(item, str)]
        assert [text for text in telling for item in secrets if prose.rounds_to(Fraction(item), text)] == []


def names_that_follow_the_parameters(number):
    """Return the parameters, and the variables that the chapter works out from them."""
    changing = set()
    for cell in cells(number, "code"):
        for statement in map(ast.unparse, ast.parse(cell.source).body):
            defined, needed = top_level_names(statement)
            if cell in cells(number, tag="parameters") or needed & changing:
                changing |= defined
            else:
                changing -= defined
    return changing


def test_a_solution_is_safe_to_paste(number):
    """It changes none of the chapter's names, and reads none that a changed parameter would change."""
    body = [cell for cell in cells(number, "code") if cell not in cells(number, tag="exercise")]
    in_sight = "\n".join(cell.source for cell in body if cell not in cells(number, tag="hide-input"))
    chapters_own = lasting_names(in_sight)
    changing = names_that_follow_the_parameters(number)
    for exercise in exercises_of(number):
        assert ">>>" not in exercise.code
        defined, needed = top_level_names(f"{exercise.work.source}\n{exercise.code}")
        assert defined & chapters_own == set(), exercise.number
        assert needed & changing == set(), exercise.number
