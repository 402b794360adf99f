"""What each answer looks like. A face's name chooses only what no question asks about: skin, clothes and backdrop."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from halving.plots._portraits.shapes import INK, Shape, both, oval, ring, scallops

T = TypeVar("T")

HAIR = {
    "ginger hair": "#f0701e",
    "white hair": "#fff",
    "brown hair": "#70390f",
    "blond hair": "#fbd850",
    "black hair": "#1c1b26",
}
DYED = "#3fbf8f"  # hair of none of those colours
QUESTIONS = frozenset(HAIR) | {
    *("hair partition", "curly hair", "hat", "bald", "hair stuff", "long hair"),
    *("big mouth", "big nose", "red cheeks", "blue eyes", "sad looking"),
    *("facial hair", "moustache", "beard", "glasses", "earrings", "female"),
}

# Each skin tone, with its shadow.
SKINS = [
    ("#fde0cb", "#efbc9f"),
    ("#f6cba6", "#e3a97e"),
    ("#e5b184", "#ce9263"),
    ("#cf9a6c", "#b57c50"),
    ("#b57d55", "#99623d"),
    ("#966446", "#7b4d33"),
]
# Each backdrop, with the clothes that suit it.
PALETTES = [
    ("#bfe0f2", "#e0604f"),
    ("#c6e6cf", "#7561b5"),
    ("#f8d3d3", "#23897f"),
    ("#dbd3f2", "#3d9160"),
    ("#fbe3b0", "#3575b8"),
    ("#b9e5e1", "#c2477d"),
]
CROWNS = ["M-23 26C-25 -3 25 -3 23 26", "M-23 26L-20 8Q-18 3 -11 5Q0 8 11 5Q18 3 20 8L23 26"]
BRIMS = [
    "M-36 27Q0 18 36 27Q38 33 30 32Q0 27 -30 32Q-38 33 -36 27",
    "M-39 22Q0 26 39 22Q37 30 26 30L-26 30Q-37 30 -39 22",
]
FRINGES = [
    "L22 43Q21 39 20 35Q0 39 -20 35Q-21 39 -22 43",
    "L22 43L19 33L13 37L10 32L3 37L0 32L-7 37L-10 32L-17 37L-20 34L-22 43",
    "L22 43Q18 39 18 33Q12 38 6 37L8 33Q0 38 -8 37L-6 33Q-12 37 -19 36L-22 43",
]
COLLARS = [both("M0 92L11 83L15 87L8 98Z"), "M-10 84Q0 94 10 84L15 85.5C10 98 -10 98 -15 85.5Z"]
LENSES = [oval(11.5, 50.5, 8.5, 7.5), "M5 43.5L18 43.5Q20 43.5 20 46C21 61 2 61 3 46Q3 43.5 5 43.5"]
WHITE, RED, BLUE, GOLD, PINK, GLASS = "#fff", "#ee4048", "#1e9bff", "#ffc629", "#ff5c9d", "#ffffff50"


@dataclass(frozen=True)
class Face:
    """A name, and the questions that it answers with yes."""

    name: str
    yes: frozenset[str]

    def __contains__(self, question: str) -> bool:
        return question in self.yes

    def pick(self, what: str, choices: Sequence[T]) -> T:
        """Return a choice that looks random, but is always the same for this name."""
        return choices[hashlib.sha256(f"{what} of {self.name!a}".encode()).digest()[0] % len(choices)]

    @property
    def hair_colours(self) -> list[str]:
        return [colour for question, colour in HAIR.items() if question in self] or [DYED]


def portrait(name: str, yes_questions: Iterable[str]) -> list[Shape]:
    """Return a face's shapes, from the back to the front."""
    face = Face(name, frozenset(yes_questions))
    backdrop, clothes = face.pick("palette", PALETTES)
    # This key spreads the tones over the classic faces without pairing dark skin with outsize features, a caricature.
    skin, shadow = face.pick("skin 38203", SKINS)
    hair = face.hair_colours[0]
    return [
        Shape("M-42 0L42 0Q50 0 50 8L50 92Q50 100 42 100L-42 100Q-50 100 -50 92L-50 8Q-50 0 -42 0", backdrop, "none"),
        *_hair_behind(face, hair),
        *_shoulders(face, clothes, shadow),
        *_head(face, skin),
        *_beard(face, hair),
        *_mouth(face),
        *_moustache(face, hair),
        _nose(face, shadow),
        *_hair_in_front(face, hair, skin),
        *_eyes(face),
        *_trimmings(face, clothes),
    ]


def _ringlets(path: str, hair: str) -> Shape:
    return Shape(both(path), line="#77748c" if hair == HAIR["black hair"] else INK, width=0.9)


def _hair_behind(face: Face, hair: str) -> Iterator[Shape]:
    if "long hair" in face and "curly hair" in face:
        yield Shape(scallops(ring(0, 64, 35, 29, 13)), hair)
    elif "long hair" in face:
        yield Shape("M-27 36C-37 52 -32 68 -39 86Q-38 96 -22 96L22 96Q38 96 39 86C32 68 37 52 27 36Z", hair)
    if "curly hair" in face and "bald" in face:
        yield Shape(both(scallops(ring(27, 39, 10, 12, 8))), hair)
        yield _ringlets("M28 42C25 35 35 33 34 39", hair)
    elif "curly hair" in face:
        yield Shape(scallops(ring(0, 36, 31, 25, 15)), hair)
    elif "bald" in face:
        yield Shape(both("M20 31C33 32 34 46 29 56L20 56"), hair)


def _shoulders(face: Face, clothes: str, shadow: str) -> Iterator[Shape]:
    if "female" in face:
        yield Shape("M-31 100Q-29 89 -12 87L12 87Q29 89 31 100", clothes)
        yield Shape("M-7 76L-7 84Q-9 87 -15 88C-12 101 12 101 15 88Q9 87 7 84L7 76", shadow)
        yield Shape("".join(oval(x, 92 - x * x / 16, 2) for x in (-8, -4, 0, 4, 8)), WHITE, width=0.6)
    else:
        yield Shape("M-38 100Q-36 87 -12 85L12 85Q36 87 38 100", clothes)
        yield Shape("M-10 76L-10 86L0 92L10 86L10 76", shadow)
        yield Shape(face.pick("collar", COLLARS), WHITE)


def _head(face: Face, skin: str) -> Iterator[Shape]:
    yield Shape(both("M23 50C33 45 33 63 23 62"), skin)
    jaw = "C24 72 12 82 0 82C-12 82 -24 72 -24 54" if "female" in face else "C26 93 -26 93 -24 54"
    yield Shape(f"M-24 44C-24 11 24 11 24 44L24 54{jaw}Z", skin)
    if "red cheeks" in face:
        yield Shape(both(oval(16.5, 60, 5.5, 4.5)), RED, "none")


def _beard(face: Face, hair: str) -> Iterator[Shape]:
    if "beard" in face:
        chin = 87 if "big mouth" in face else 82
        yield Shape(
            f"M-24 57C-30 80 -14 94 0 95C14 94 30 80 24 57Q23 66 16 67C15 {chin} -15 {chin} -16 67Q-23 66 -24 57", hair
        )
    if face.yes.isdisjoint({"beard", "moustache"}):
        if "facial hair" in face:  # stubble
            yield Shape("M-23 62C-19 89 19 89 23 62Q0 67 -23 62", f"{INK}48", "none")
            yield Shape(both("M20 66L20 67M18 70L18 71M15 74L15 75M11 77L11 78M7 78L7 79M2 79L2 80"))
    elif "facial hair" not in face:  # then it is false, and hangs from the ears
        yield Shape(both("M25 50L13 68"), line=WHITE, width=1.5)


def _mouth(face: Face) -> Iterator[Shape]:
    sad, female = "sad looking" in face, "female" in face
    if "big mouth" in face:
        outline = (
            "M-14 75C-10 65 10 65 14 75Q14 78 10 77Q0 74 -10 77Q-14 78 -14 75"
            if sad
            else "M-14 67Q0 69 14 67C12 82 -12 82 -14 67"
        )
        teeth = "M-9 70Q0 65 9 70L8 72Q0 70 -8 72" if sad else "M-13 67Q0 69 13 67L11 71Q0 74 -11 71"
        yield Shape(outline, "#8a2035")
        yield Shape(teeth, WHITE, "none")
        yield Shape(outline, line="#d81e4b", width=1.8) if female else Shape(outline)
    elif female:
        corner = 73 if sad else 69
        yield Shape(f"M-6 {corner}Q-3 67 0 69Q3 67 6 {corner}Q0 {147 - corner} -6 {corner}", "#e42555", width=0.7)
    else:
        yield Shape("M-5 74Q0 68 5 74" if sad else "M-5 70.5Q0 75 5 70.5", width=1.6)


def _moustache(face: Face, hair: str) -> Iterator[Shape]:
    if "moustache" in face:
        yield Shape(both("M0 62C8 57 12 66 19 62C17 71 5 70 0 66"), hair)


def _nose(face: Face, shadow: str) -> Shape:
    if "big nose" in face:
        return Shape("M-3 48C-3 54 -9 55 -9 60C-9 68 9 68 9 60C9 55 3 54 3 48", shadow)
    return Shape("M-3 58Q0 63 3 58", shadow)


def _hair_in_front(face: Face, hair: str, skin: str) -> Iterator[Shape]:
    parted = "hair partition" in face
    outline = (
        "M-24 52Q-37 42 -25 25L25 25Q37 42 24 52" if "hat" in face else "M-24 51C-36 36 -27 13 0 13C27 13 36 36 24 51"
    )
    if "bald" in face:
        yield Shape("M7 24Q14 26 17 32", line=WHITE, width=2)  # a shine
        if parted:  # what little there is
            yield Shape(both("M2 27Q12 28 21 37M2 31Q10 32 17 38"), line=hair, width=1.6)
    elif "curly hair" in face:
        fringe = scallops([(25, 44), (21, 35), (13, 31), (4, 32), (-5, 32), (-13, 31), (-21, 35), (-25, 44)])
        yield Shape(fringe + "L-26 30L-14 16L14 16L26 30", hair, "none")
        yield Shape(fringe)
        yield _ringlets("M5 24C1 17 12 15 11 21M18 28C16 20 27 22 24 28", hair)
        if parted:
            yield Shape("M-4 37L0 11L4 37", skin)
    elif parted:
        x = 0 if "long hair" in face else face.pick("parting", [-9, 9])
        yield Shape(f"{outline}L22 41Q{x + 6} 38 {x} 28Q{x - 6} 38 -22 41Z", hair)
        yield Shape(f"M{x - 3} 32Q{x - 1} 26 {x} 14.5Q{x + 1} 26 {x + 3} 32", skin)
    else:
        yield Shape(f"{outline}{face.pick('fringe', FRINGES)}Z", hair)
    for i, colour in enumerate(face.hair_colours[1:]):  # a dyed lock for each further colour
        yield Shape(both(f"M{21 + 3 * i} 32Q{29 + 3 * i} 38 {25 + 3 * i} 48Q{20 + 3 * i} 42 {21 + 3 * i} 32"), colour)


def _eyes(face: Face) -> Iterator[Shape]:
    if "glasses" in face:
        yield Shape(both(face.pick("lenses", LENSES) + "M20 49L25 48M0 48L3 49"), GLASS, width=1.9)
    yield Shape(both(oval(11, 50, 4.5)), WHITE, "none")
    if "blue eyes" in face:
        yield Shape(both(oval(10.6, 50, 3.6)), BLUE, "none")
    yield Shape(both("M10.6 49.8L10.6 50.2"), width=3.2 if "blue eyes" in face else 6.4)
    yield Shape("M-9.4 48.6L-9.3 48.6M11.8 48.6L11.9 48.6", line=WHITE, width=1.8)
    lashes = "L18.5 47M14 46.5L16.5 44.5" if "female" in face else ""
    yield Shape(both(f"M6.5 49C7.5 44.5 14.5 44.5 15.5 49{lashes}"))
    if "sad looking" in face:
        yield Shape(both("M6 39.5Q10 43 17 43.5"), width=1.6)
        yield Shape("M15 55C9 64 21 64 15 55", "#d5f1ff", width=0.7)
    else:
        yield Shape(both("M7 41Q11 38.5 15 41"), width=1 if "female" in face else 1.6)


def _trimmings(face: Face, clothes: str) -> Iterator[Shape]:
    if "earrings" in face:
        yield Shape(both("M28 60L33 68L28 76L23 68Z"), GOLD)
    if "hat" in face:
        yield Shape(face.pick("crown", CROWNS), clothes)
        yield Shape("M-23 26L-22 18Q0 16 22 18L23 26", "#f6efe2")
        yield Shape(face.pick("brim", BRIMS), clothes)
    if "hair stuff" in face and "hat" in face:
        yield Shape(scallops(ring(19, 17, 6, 6, 6)), PINK)
        yield Shape(oval(19, 17, 3), GOLD)
    elif "hair stuff" in face:
        yield Shape("M20 23L12 10Q5 15 7 24ZM20 23L35 22Q35 32 27 36Z", PINK)
        yield Shape(oval(20, 23, 3), PINK)
