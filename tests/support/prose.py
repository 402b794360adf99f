"""Check the numbers that prose quotes.

A text cell's `numbers` metadata lists [quoted, expression] pairs in order of appearance. Each expression is evaluated
in the notebook's variables, and must round to the quoted text. Every decimal, every percentage and every whole number
over 100 needs a pair, except in an exercise: its question may give numbers, and its solution's result shows them.
"""

import math
import re
from collections import Counter
from fractions import Fraction

import halving

NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")  # 7, 4.71 or 267,751
NOT_PROSE = re.compile(r"\]\([^)]*\)|```.*?```", re.DOTALL)  # link targets and blocks of code
PER_CENT = re.compile(r"\s?(\\?%|per ?cent)")  # what follows the number in "62%" or "62 per cent"
PYTHON = re.compile(r"```python\n(.*?)```", re.DOTALL)  # a solution's code
RESULT = re.compile(r"```text\n(.*?)```", re.DOTALL)  # and what it shows
EXERCISE = re.compile(r"(?<=[Ee]xercise )\d+\.\d+")  # its number, as in "exercise 1.2"


def numbers(text):
    """Return a match for each number in the prose."""
    for skipped in NOT_PROSE, EXERCISE:
        text = skipped.sub(lambda match: " " * len(match[0]), text)
    return list(NUMBER.finditer(text))


def exact(quoted):
    return Fraction(quoted.replace(",", ""))


def needs_check(number):
    return "." in number[0] or exact(number[0]) > 100 or bool(PER_CENT.match(number.string, number.end()))


def rounds_to(value, quoted):
    """A tie goes to the even digit, as it does where a notebook prints the value."""
    return round(Fraction(value), len(quoted.partition(".")[2])) == exact(quoted)


def evaluate(expression, variables):
    """Return an expression's value, or the text of its error. math, Fraction and halving are always at hand."""
    try:
        value = eval(expression, {"math": math, "Fraction": Fraction, "halving": halving, **variables})
        return Fraction(value.item() if hasattr(value, "item") else value)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def shown_by_solution(answer, question):
    """Return a test for the numbers that a hint or an answer may quote: its code's and result's, or its question's."""
    code = "".join(PYTHON.findall(answer)).replace("_", "")
    given = {exact(number) for number in NUMBER.findall(f"{question} {code}")}
    printed = [exact(number) for number in NUMBER.findall("".join(RESULT.findall(answer)))]

    def is_shown(number):
        scales = (1, 100) if PER_CENT.match(number.string, number.end()) else (1,)
        return exact(number[0]) in given or any(rounds_to(v * scale, number[0]) for v in printed for scale in scales)

    return is_shown


def excused(cells, index):
    """Return a test for the numbers of a cell that need no pair. An exercise is a question, work, hint and answer."""
    text = cells[index].source
    tags = [cell.metadata.get("tags", []) for cell in cells[index : index + 2]]
    if "hint" in tags[0]:
        return shown_by_solution("", cells[index - 2].source)
    if "answer" in tags[0]:
        return shown_by_solution(text, cells[index - 3].source)
    if "exercise" in tags[-1]:
        return lambda number: number.start() > text.find("## Exercises")
    return lambda number: False


def faults(text, pairs, values, is_excused):
    """Return what is wrong with a text's numbers. `values` maps each pair's expression to its value."""
    found = numbers(text)
    problems = []
    in_order = (number[0] for number in found)
    if stray := next((quoted for quoted, _ in pairs if quoted not in in_order), None):
        problems.append(f"the pair for {stray} matches no number, or is out of order")
    for quoted, expression in pairs:
        if isinstance(value := values[expression], str):
            problems.append(f"{quoted}: `{expression}` raised {value}")
        elif not rounds_to(value, quoted):
            problems.append(f"{quoted}: `{expression}` is {float(value):.10g}")
    spare = Counter(quoted for quoted, _ in pairs)
    for number in found:
        if needs_check(number) and not is_excused(number):
            spare[number[0]] -= 1
            if spare[number[0]] < 0:
                around = " ".join(text[max(0, number.start() - 30) : number.end() + 20].split())
                problems.append(f"{number[0]} has no pair, in “{around}”")
    return problems


def near_misses(quoted):
    """Return a number with its last digit one up, and one down."""
    return [quoted[:-1] + str((int(quoted[-1]) + step) % 10) for step in (1, -1)]


def mutations(text, found):
    """Yield each change of one number's last digit, in words, with the changed text."""
    for number in found:
        for wrong in near_misses(number[0]):
            yield f"{number[0]} -> {wrong}", text[: number.start()] + wrong + text[number.end() :]
