"""Which kind of column a board's column is. Where it could be of two kinds, the reader is asked."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from halving._checks.messages import Refusal
from halving._checks.names import comparable, match_name
from halving._checks.wording import listed
from halving.guesswho.board import MOST_QUESTIONS
from halving.reading.answers import ANSWERS
from halving.reading.cells import DAMAGED, ERROR, NESTED
from halving.reading.columns import FEW, LINK, NAME_HEADER, WHOLE_NUMBER, Column
from halving.reading.doubts import Reading
from halving.reading.form import Blank, quoted
from halving.reading.labels import ANY_SEPARATOR, COMMA, check_spelling, items_in, lists_of, shortenings
from halving.reading.numbers import WITH_UNIT, read_numbers, read_weights

KINDS = ["yes/no", "category", "list", "number", "weight", "skip"]  # those that a reader can give
FEW_NUMBERS = "few numbers"  # a category whose labels are numbers

CHANCE_HEADER = re.compile(  # "weight", or "Chance (%)"
    r"(weights?|prob(ability)?|chance|likelihood|odds|prior|frequency|popularity)\W*"
)
AMOUNT_HEADER = re.compile(  # "age", or "How many pets?"
    r".*\b(ages?|old|years?|born|height|size|length|score|count|many|number of|cm|kg)\b.*"
)
ANY_NAME_HEADER = re.compile(r".*name")  # "surname"
SHARE = re.compile(r"^[\d.,/ ]+%?$")  # 0.25, 1/4 or 25%
BAND = re.compile(r"\d+ ?(\+|or \w+|(-|–|to) ?\d+)|[<>≤≥]=? ?\d+")  # 3+, 3 or more, 10-19 or <5
DOUBLED_DIGIT = re.compile(r"[01]{2}")  # 11, for 1


def declare_kinds(columns: Sequence[Column], reading: Reading) -> None:
    """Give each column the kind that the option columns= has for it."""
    labels = {column.label: None for column in columns}
    declared = {}
    for header, kind in reading.options.get("columns", {}).items():
        try:
            label = match_name(header, labels, "column")
        except Refusal:
            if header in reading.columns_in_the_form():  # a blank for another sheet, say, was filled in as well
                continue
            raise
        declared[label] = match_name(kind, KINDS, "kind of column")

    for column in columns:
        column.kind = declared.get(column.label, column.kind)
    if sum(column.kind == "weight" for column in columns) > 1:
        raise Refusal("columns has more than one 'weight'. Keep one, and make the others 'skip'.")


def _ask(column: Column, reading: Reading, choices: dict[str, str], remark: str = "") -> None:
    """Ask which kind a column is, given when each kind is right. It can always be skipped."""
    if len(column.tally) > MOST_QUESTIONS and "category" in choices:
        del choices["category"]
        remark = f"As labels, its {len(column.tally):,} values would pass the limit of {MOST_QUESTIONS:,} questions"
    choices.setdefault("skip", "")
    reading.ask(Blank("columns", list(choices.items()), column.label, remark))

    if "number" in choices and column.is_numeric:  # that choice may need decimal= too
        texts = list(column.tally)
        read_numbers(texts, lambda place: column.where(column.values.index(texts[place])), reading)


def has_flaws(column: Column, reading: Reading) -> bool:
    """Report each spreadsheet's error and damaged letter in a column, and tell whether there was any."""
    cells = dict(zip(column.cells, column.values, strict=True))
    flawed = [value for cell, value in cells.items() if ERROR.fullmatch(cell) or DAMAGED.search(cell)]
    for value in flawed:
        reading.mend(f"{column.cite(value)} cannot be read. Mend it.")
    return bool(flawed)


def is_misspelt_answer(value: str, column: Column) -> bool:
    """Tell whether a value is nearly the column's yes or no, as "yse" is, or is another pair's answer, as "y" is."""
    if value in ANSWERS or get_close_matches(value, column.pair, cutoff=0.65):
        return True
    if column.pair == ("1", "0"):
        return bool(DOUBLED_DIGIT.fullmatch(value))

    # Two letters are too few to be close, so "np" is a slip for "no" only if it is alone among yeses and noes.
    is_alone = column.tally[value] == 1 and all(column.tally[answer] for answer in column.pair)
    is_one_key_off = any(len(word) > 1 and shortenings(word) & shortenings(value[:20]) for word in column.pair)
    return is_alone and is_one_key_off


def _is_nearly_yes_or_no(column: Column) -> bool:
    """Tell whether a column would be yeses and noes, but for its blanks or a few strays."""
    yes, no = column.pair
    strays = [value for value in column.tally if value not in column.pair]
    if not strays:
        return True
    if column.pair == ("1", "0") and column.is_mostly_numbers:  # 0, 1 and 2 are just numbers, unless the 2 is alone
        is_lone = sum(column.tally[value] for value in strays) == 1
        return is_lone and len(column.values) > FEW
    if len(strays) == len(column.tally):
        return False
    has_both = column.tally[yes] and (column.tally[no] or (yes == "x" and column.has_blanks))
    return bool(has_both) or all(is_misspelt_answer(value, column) for value in strays)


def _doubt_answers(column: Column, reading: Reading) -> None:
    """Report the slips in a column of yeses and noes, and ask about any other stray or blank."""
    yes, no = column.pair
    others = []
    for value in column.tally:
        if value in column.pair:
            continue
        is_number_among_words = value in column.numbers and yes != "1"
        if is_number_among_words or is_misspelt_answer(value, column):
            reading.mend(column.not_an_answer(value))
        else:
            others.append(value)

    if others:
        stray = f"{quoted(others[0])} in {column.row_of(others[0])}"
        choices = {"category": f"{stray} is a label of its own, beside {yes} and {no}"}
        if column.is_numeric:
            choices["number"] = "they are amounts"
        _ask(column, reading, choices, "If it is a slip, mend it in the file instead")
    elif column.tally.keys() == {"o"}:  # against blanks, it may be a nought or a tick
        _ask(column, reading, {"yes/no": '"o" means yes and an empty cell no', "category": "it is a label"})
    elif column.has_blanks and column.tally[no]:
        choices = {"yes/no": f"the empty cell in {column.row_of('')} means no", "category": "it is a third answer"}
        _ask(column, reading, choices)


def _doubt_numbers(column: Column, reading: Reading) -> None:
    """Report the slips in a column that is mostly numbers, or ask if there are too many strays to be slips."""
    strays = [value for value in column.tally if value not in column.numbers]
    each_is_alone = all(column.tally[value] == 1 for value in strays)
    are_few = len(strays) <= max(1, column.tally.total() / 4)
    if each_is_alone and are_few and not any(map(BAND.fullmatch, strays)):
        for value in strays:
            reading.mend(f"{column.cite(value)} is not a number like the rest. Mend it.")
        _kind_of_numbers(column.only_numbers(), reading)  # to ask now what would be asked once they are mended
    else:
        stray = f"{quoted(strays[0])} in {column.row_of(strays[0])}"
        remark = "If they are amounts, mend or empty such cells in the file instead"
        _ask(column, reading, {"category": f"the numbers and {stray} are all labels"}, remark)


def _doubt_chances(column: Column, reading: Reading) -> None:
    """Ask whether a column that is headed "weight" or the like says how likely each face is."""
    choices = {"weight": "it says how likely each face is to be the secret"}
    if not any(value.endswith("%") for value in column.tally):
        choices["number"] = "it is an amount to ask about"
    choices["category"] = "its values are labels"
    if column.has_blanks:
        choices["weight"] += ", and you fill its empty cells"
    _ask(column, reading, choices)
    if not column.has_blanks:
        read_weights(column.values, column.where, reading)  # to find any slip, or a need for decimal=


def _doubt_records(column: Column, reading: Reading) -> None:
    """Ask to skip a column of JSON or of a frame whose cells are records themselves."""
    problem = f"a record inside {column.row_of(comparable(NESTED))} cannot be a question"
    if column.kind:
        raise Refusal(f"In {column.title}, {problem}. Make that column 'skip'.")
    _ask(column, reading, {"skip": "you can do without it"}, f"If not, flatten it in the file: {problem}")


def _kind_of_numbers(column: Column, reading: Reading) -> str | None:
    """Return the kind of a column of numbers, which may be amounts or codes."""
    if len(column.tally) <= (FEW if column.repeats else 2):
        return FEW_NUMBERS

    amounts = "they are amounts"
    if column.has_blanks:
        amounts += f" and the empty cell in {column.row_of('')} answers no"
    if all(map(WHOLE_NUMBER.fullmatch, column.tally)) and not column.is_headed(AMOUNT_HEADER):
        span = f"{min(column.tally, key=int)} to {max(column.tally, key=int)}"
        _ask(column, reading, {"category": f"{span} are codes", "number": amounts})
        return None
    if column.has_blanks:
        _ask(column, reading, {"number": amounts}, "Or fill the empty cells in the file")
        return None
    return "number"


def _cells_like_lists(column: Column) -> dict[str, bool]:
    """Return the values that have several items and share one with another value, and whether each is surely a list.

    "cat, dog" surely is, if another face has just "cat", or if others have both items. "blue/grey" only may be.
    """
    items = {value: set(items_in(value, ANY_SEPARATOR)) for value in column.tally}
    uses = Counter(item for some in items.values() for item in some)
    shared = {item for item, count in uses.items() if count > 1}
    whole_cells = {value.rstrip(",;") for value in column.tally}

    found = {}
    for value, some in items.items():
        if len(some) > 1 and some & shared:
            is_made_of_labels = some <= shared or bool(some & whole_cells)
            found[value] = is_made_of_labels and bool(COMMA.search(value))
    return found


def _kind_of_text(column: Column, reading: Reading) -> str | None:
    """Return the kind of a column of text, which may have several values to a cell, or give each face away."""
    like_lists = _cells_like_lists(column)
    if any(like_lists.values()):
        return "list"
    if like_lists:
        first = next(iter(like_lists))
        cell = f"{quoted(first)} in {column.row_of(first)}"
        _ask(column, reading, {"list": f"{cell} is several labels", "category": "it is one"})
        return None

    are_other_names = column.is_headed(ANY_NAME_HEADER) and 2 * len(column.tally) > len(column.cells)
    if are_other_names or (column.nearly_all_differ and len(column.tally) > FEW):
        example = quoted(next(iter(column.tally)))
        remark = "If they are amounts, move the unit into the header instead" if column.mostly(WITH_UNIT) else ""
        _ask(column, reading, {"category": f"a player may ask for {example}, which nearly gives a face away"}, remark)
        return None
    return "category"


def _find_kind(column: Column, is_total: bool, reading: Reading) -> str | None:
    """Return the kind of a column that the reader has not named. The first rule that applies decides."""
    if column.has_lists:
        return "list"
    if column.header and column.yes_and_no:
        return "yes/no"
    if column.is_bookkeeping or (column.is_headed(NAME_HEADER) and not column.repeats):
        return "skip"

    if not column.header:
        values = listed(map(quoted, column.tally), most=3)
        _ask(
            column,
            reading,
            {"skip": f"its cells ({values}) are only remarks"},
            "If not, give the column a header in the file",
        )
    elif column.mostly(LINK):
        _ask(column, reading, {"category": f"a player may ask for {quoted(column.tally.most_common(1)[0][0])}"})
    elif is_total:
        _ask(column, reading, {"number": "a player may ask about it, though it only adds up the other columns"})
    elif column.is_headed(CHANCE_HEADER) and column.mostly(SHARE):
        _doubt_chances(column, reading)
    elif _is_nearly_yes_or_no(column):
        _doubt_answers(column, reading)
    elif column.is_numeric:
        return _kind_of_numbers(column, reading)
    elif column.is_mostly_numbers:
        _doubt_numbers(column, reading)
    else:
        return _kind_of_text(column, reading)
    return None


def kind_of(column: Column, is_total: bool, reading: Reading) -> str | None:
    """Return one of KINDS or FEW_NUMBERS. If the column is in doubt, record that and return None."""
    if column.kind in ("skip", "weight"):
        return column.kind
    if not column.tally and column.kind != "yes/no":
        return "skip"
    if NESTED in column.cells:
        _doubt_records(column, reading)
        return None
    if has_flaws(column, reading):
        return None

    kind = column.kind or _find_kind(column, is_total, reading)
    if kind == "list" or column.has_lists:
        check_spelling(column, lists_of(column), reading)
    elif kind == "category":
        check_spelling(column, [[value] if value else [] for value in column.values], reading)
    return kind
