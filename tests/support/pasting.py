"""Do as a reader's refusal says."""

import ast
import re

import pytest

import halving


def refusal(read, *arguments, **options):
    with pytest.raises(halving.Refusal) as raised:
        read(*arguments, **options)
    return str(raised.value)


def pasted(message):
    """Return the options that a refusal ends with, as `dict(...)` would make them, or None if it has none."""
    if "use these options:" not in message:
        return None
    call = ast.parse(f"dict({message.splitlines()[-1]})", mode="eval").body
    return {keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords}


def choices(message):
    """Return each choice that a refusal offers, as options."""
    offers = re.findall(r", (\w+)=(\{.*?\}|\[.*?\]|'.*?'|\w+)\.", message)
    return [{option: ast.literal_eval(value)} for option, value in offers]
