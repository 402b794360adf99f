"""From JSON to rows. The records' keys are the header, as row 0."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from halving._checks.messages import Refusal
from halving._checks.names import match_name
from halving._checks.wording import counted
from halving.reading.doubts import Reading
from halving.reading.lines import is_numeric

SHAPES = {
    "face": 'a list of records, such as [{"name": "Ada", "hat": true}]',
    "word": 'a list, such as ["oak", "elm"], or words with their counts, such as {"oak": 50, "elm": 7}',
}


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Return a JSON object as a dict, where json itself would drop the first of two values for a key."""
    record = dict(pairs)
    if len(record) < len(pairs):
        repeated, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise Refusal(f"The JSON repeats the key {repeated!r}. Keep one.")
    return record


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"The JSON is not valid. {error}.") from None


def _could_be_the_table(value: object, noun: str) -> bool:
    """Tell whether a value is a list of faces, which are records, or of words, which may be anything."""
    return isinstance(value, list) and any(noun == "word" or isinstance(item, dict) for item in value)


def _unwrap(document: dict[str, Any], noun: str, reading: Reading) -> list[Any]:
    """Return the list that an object holds, as in {"people": [...]}, or else its words and their counts."""
    lists: dict[str, list[Any]] = {key: value for key, value in document.items() if _could_be_the_table(value, noun)}
    if "sheet" in reading.options:
        return lists[match_name(reading.options["sheet"], lists, "list")]
    if len(lists) > 1:
        choices = [(key, f"you want its {counted(len(items), noun)}") for key, items in lists.items()]
        reading.stop_to_ask("sheet", choices, "These are the JSON's lists")
    if lists:
        return next(iter(lists.values()))
    if noun == "face" or any(isinstance(value, dict | list) for value in document.values()):
        return []
    if any(is_numeric(str(value)) for value in document.values()):
        return [{"word": word, "count": count} for word, count in document.items()]
    return [list(pair) for pair in document.items()]  # a table of two columns, such as {"oak": "a tree"}


def json_rows(text: str, noun: str, reading: Reading) -> Iterator[tuple[int, list[object]]]:
    """Yield the header and then each record, with its number. `noun` is "face" or "word"."""
    items = reading.once(_parse, text)
    if isinstance(items, dict):
        items = _unwrap(items, noun, reading)
    if not _could_be_the_table(items, noun):
        raise Refusal(f"The JSON must be {SHAPES[noun]}.")
    if all(isinstance(item, list) for item in items):  # [["oak", 50], ["elm", 7]]
        yield from enumerate(items, 1)
        return

    for position, item in enumerate(items, 1):
        if noun == "face" and not isinstance(item, dict):
            raise Refusal(f"Item {position} is not a record like the rest. Mend it.")
    records = [item if isinstance(item, dict) else {"word": item} for item in items]
    keys = list(dict.fromkeys(key for record in records for key in record))
    yield 0, list(keys)
    for position, record in enumerate(records, 1):
        yield position, [record.get(key) for key in keys]
