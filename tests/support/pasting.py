"""Do as a reader's refusal says."""

import ast
import re

import pytest

import halving

FORM = re.compile(r"^(\w*OPTIONS) = dict\($.*", re.MULTILINE | re.DOTALL)
ENTRY = re.compile(r' +(?:(\w+)=|(".*?"): )\.\.\.,  # (.*)')  # skip_rows=...,  # [9] if ...
CONDITION = re.compile(r'^Only if (?:"[^"]*"|[^:"])*: ')
_VALUE = r'"(?:[^"\\]|\\.)*"|\[[\d, ]*\]|True|False|\d+'
CHOICE = re.compile(rf"(?:^|, (?:or )?)({_VALUE})(?= if )|(?:^|, or )({_VALUE})(?=$|\. )")


def refusal(read, *arguments, **options):
    with pytest.raises(halving.Refusal) as raised:
        read(*arguments, **options)
    return str(raised.value)


def pasted(message):
    """Return the options that running a refusal's form gives, blanks and all, or None if it has no form."""
    if not (form := FORM.search(message)):
        return None
    variables = {}
    exec(form[0], variables)
    return variables[form[1]]


def blanks(message):
    """Return the choices beside each blank of a refusal's form, by option or by column."""
    found, name = {}, None
    for line in form[0].splitlines() if (form := FORM.search(message)) else ():
        if entry := ENTRY.fullmatch(line):
            name, comment = entry[1] or ast.literal_eval(entry[2]), entry[3]
        elif line.lstrip().startswith("# "):
            comment = line.lstrip()[2:]
        else:
            continue
        values = CHOICE.findall(CONDITION.sub("", comment))
        found.setdefault(name, []).extend(ast.literal_eval(first or last) for first, last in values)
    return found


def filled(message, decisions):
    """Return a form's options with some blanks filled, each by a choice that it offers."""
    options, offered = pasted(message), blanks(message)
    for name, value in decisions.items():
        assert repr(value) in map(repr, offered.get(name, [])), f"{name}={value!r} is not offered in:\n{message}"
        (options if options.get(name) is ... else options["columns"])[name] = value
    return options
