"""A reader's numbers, of whatever type, as exact integers and fractions."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

import numpy as np

from halving._checks.messages import Refusal
from halving._checks.wording import shown

Weight = int | Fraction


def _meant_by(value: Real) -> Fraction:
    """Return the number that a float was meant to be: 0.1 is 1/10 and 1e100 is 10**100, yet 2.0**57 is 2**57.

    Each has two readings, the binary fraction that it holds and the decimal that it prints as. The decimal is taken
    unless the binary is rounder, or the number is whole and has more digits than a float keeps.
    """
    binary = Fraction(float(value))
    decimal = Fraction(str(value))
    if binary == decimal:
        return binary

    # Each reading's significant digits, as a whole number: the smaller that is, the rounder the reading.
    bits = int(f"{binary.numerator:b}".rstrip("0"), 2)
    digits = int("".join(map(str, Decimal(str(value)).as_tuple().digits)).rstrip("0"))
    binary_is_rounder = abs(bits) < min(digits, 2**20)
    has_too_many_digits = binary.denominator == 1 and digits >= 10**15
    return binary if binary_is_rounder or has_too_many_digits else decimal


def _exact(value: object) -> Weight | None:
    """Return a finite number of any type as an int or a Fraction, and anything else as None."""
    if type(value) is int:
        return value
    if isinstance(value, bool | np.timedelta64):
        return None
    if isinstance(value, Rational):
        return simplest(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, Real | Decimal) and math.isfinite(value):
        return simplest(Fraction(value) if isinstance(value, Decimal) else _meant_by(value))
    return None


def as_integer(value: object) -> int | None:
    """Return the integer that a value stands for exactly, if there is one."""
    number = _exact(value)
    return number if isinstance(number, int) else None


def expect_integer(value: object, what: str, *, least: int = 1, most: int | None = None) -> int:
    """Return a value as a Python integer, or say why it is not a suitable one."""
    number = as_integer(value)
    if number is None or number < least or (most is not None and number > most):
        span = f", {least} or more" if most is None else f" from {least} to {shown(most)}"
        raise Refusal(f"{what} must be a whole number{span}, not {shown(value)}.{_typing_advice(value)}")
    return number


def _typing_advice(value: object) -> str:
    """Return advice for "100", which is text, and for 1,000,000, which Python reads as the three numbers (1, 0, 0)."""
    return " Write it in digits, without commas or quotes." if isinstance(value, tuple | str) else ""


def simplest(number: Weight) -> Weight:
    """Return a fraction as an int where it is one."""
    return number.numerator if number.denominator == 1 else number


def exact_weight(value: object, what: str) -> Weight:
    """Return a count as an int or a Fraction. The float 0.1 counts as 1/10."""
    number = _exact(value)
    if number is None or number < 0:
        raise Refusal(f"{what} must be a number that is not negative, but is {shown(value)}.{_typing_advice(value)}")
    return number


def expect_number(value: object, what: str, least: float, most: float) -> float:
    """Return a value that is a number in a range."""
    if isinstance(value, bool) or not isinstance(value, Real) or not least <= float(value) <= most:
        raise Refusal(f"{what} must be a number from {least} to {most}, not {shown(value)}.")
    return float(value)
