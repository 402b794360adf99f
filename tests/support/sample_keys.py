"""A key of each kind, and the verdict on what a reader might type. Python and the site must both give it."""

QUESTIONS = {name: name for name in ["bald", "big mouth", "facial hair", "female", "glasses", "hat", "red hair"]}
KEYS = {
    "whole": {"right": [[393_216]], "mistakes": [[[393_215], "That only ties."], [[32.897352854], "Round it."]]},
    "mean": {"right": [[4.708333333]], "mistakes": [[[113], "That is the total."]], "decimals": 2},
    "tie": {"right": [[0.125]], "mistakes": [], "decimals": 2},
    "chance": {"right": [[0.190848960]], "mistakes": [[[0.0956], "One level."]], "decimals": 2, "percent": True},
    "likely": {"right": [[71.195652174]], "mistakes": [], "decimals": 1, "percent": True},
    "any number": {"right": [[3], [5]], "mistakes": []},
    "any name": {"right": [["hat"], ["facial hair"]], "mistakes": [], "choices": QUESTIONS},
    "yes or no": {"right": [["no"]], "mistakes": [], "choices": {"no": "no", "yes": "yes"}},
    "set": {"right": [[8, 9, 10]], "mistakes": [[[10], "That is only the middle."]], "is_set": True},
    "list": {"right": [[45, 140]], "mistakes": []},
    "pair": {
        "right": [["richard", "hat"], ["alfred", "big mouth"]],
        "mistakes": [],
        "choices": QUESTIONS | {"alfred": "Alfred", "richard": "Richard"},
    },
}

RIGHT = "✓ Right."
NO_NUMBER = "✗ The check needs a number, such as 12, 0.75 or 3/4."
NO_NAME = "✗ The check needs a name, spelt as the chapter spells it."
TYPED = [
    *[("whole", text, RIGHT) for text in ["393216", " 393,216 ", "393 216", "393_216", "393216.0", "３９３２１６"]],
    *[("whole", text, NO_NUMBER) for text in ["many", "1/0", "1/2/3", "nan", "Infinity", "1e999", "0x10", "<b>1</b>"]],
    ("whole", " ", "Waiting for your answer."),
    ("whole", "1e6", "✗ Lower than 1,000,000."),
    ("whole", "-3", "✗ Higher than -3."),
    ("whole", "393216.4", "✗ Lower than 393,216.4. The answer is a whole number."),
    ("whole", "393215", "✗ That only ties."),
    ("whole", "32.9", "✗ Round it."),
    *[("mean", text, RIGHT) for text in ["4.71", "4,71", "4.7083", "113/24", "113 / 24"]],
    ("mean", "4.7", "✗ Higher than 4.7. Give it to 2 decimals."),
    ("mean", "4.704", "✗ Higher than 4.704. Give it to 2 decimals."),
    ("mean", "114/24", "✗ Lower than 4.75. Give it to 2 decimals."),
    ("mean", "113", "✗ That is the total."),
    *[("tie", text, RIGHT) for text in ["0.12", ".13", "1/8", "⅛", "12.5%"]],
    *[("chance", text, RIGHT) for text in ["0.19", "0.19%", "0.19 %", "0.0019", "511/267,751"]],
    ("chance", "0.0019%", "✗ Higher than 0.0019%. Give the percentage to 2 decimals."),
    ("chance", "19", "✗ Lower than 19%. Give the percentage to 2 decimals."),
    ("chance", "256/267751", "✗ One level."),
    *[("likely", text, RIGHT) for text in ["71.2", "0.712", "71.2%"]],
    ("likely", "0.8", "✗ Lower than 80%. Give the percentage to 1 decimal."),
    ("any number", "5", RIGHT),
    ("any number", "4", "✗ It is not 4."),
    ("any number", "6", "✗ Lower than 6."),
    *[("any name", text, RIGHT) for text in ["hat", "Facial  Hair?", "“facial hair?”"]],
    ("any name", "BALD", "✗ It is not “bald”."),
    *[("any name", text, NO_NAME) for text in ["facial", "3", "constructor", "hat, bald"]],
    ("yes or no", "No.", RIGHT),
    ("yes or no", "maybe", "✗ Choose from: no, yes."),
    *[("set", text, RIGHT) for text in ["8,9,10", "10, 8 and 9", "{8, 9, 9, 10}", "8; 9; and 10"]],
    ("set", "8, 9", "✗ Right so far, but there is more to find."),
    ("set", "7, 8, 9, 10", "✗ 7 does not belong."),
    ("set", "10", "✗ That is only the middle."),
    ("set", "[]", "✗ There is at least one to find."),
    ("list", "(45, 140)", RIGHT),
    ("list", "45, 150", "✗ Part 2 of 2: Lower than 150."),
    ("list", "45", "✗ Give 2 answers, with commas between them."),
    ("pair", "Alfred, big mouth?", RIGHT),
    ("pair", "Alfred, hat", "✗ Those do not work together."),
]
