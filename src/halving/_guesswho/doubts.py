"""One reading of a table: its options, its notes, and its doubts, which all go into one refusal."""

from typing import Any, Self

from halving._checks.messages import Refusal, shown


class Reading:
    """Use it in a `with` block, which ends in a Refusal if there was any doubt."""

    def __init__(self, source: str = "", **options: Any) -> None:
        self.source = source
        self.options = {name: value for name, value in options.items() if value is not None}
        for name, allowed in ("header", (True, False)), ("transpose", (True, False)), ("decimal", (".", ",")):
            if repr(self.options.get(name, allowed[0])) not in map(repr, allowed):  # pandas' header=0 equals False
                raise Refusal(f"{name} must be {allowed[0]!r} or {allowed[1]!r}, not {shown(options[name])}.")
        self.typed = True  # whether numbers come as numbers, as in a workbook, so that 1.625 has one meaning
        self.notes: list[str] = []
        self.doubts: list[str] = []
        self._ending: list[str] = []

    def ask(self, problem: str, option: str, choices: dict[str, Any]) -> Any:
        """Record a doubt, and the option's value for each meaning. Return the first, to look for more doubts with."""
        offers = [f"For {meaning}, {option}={value!r}." for meaning, value in choices.items()]
        self.doubts.append(" ".join([problem, *offers]))
        first = next(iter(choices.values()))
        self.options[option] = {**self.options.get(option, {}), **first} if option == "columns" else first
        pasteable = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        self._ending = ["If the first choice is right each time, use these options:", pasteable]
        return first

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Refusal):
            self.doubts.append(str(error))
        elif error or not self.doubts:
            return
        raise Refusal(f"{self.source}: " * bool(self.source) + "\n".join(self.doubts + self._ending)) from None
