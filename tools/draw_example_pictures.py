"""Draw notebooks/example_pictures: a picture of each person in notebooks/example_board.csv, true to their row.

Run it from the project's folder, with `python tools/draw_example_pictures.py`. Each picture is a square 100 units
wide, with x from -50 to 50 and y from 0 at the top. Hair colour, eyes, glasses, hat and freckles come from the row, and
so do the lines of age. All else is from LOOKS.
"""

import csv
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
PIXELS = 320
SCALE = 12.8  # pixels to a unit while drawing: four times too large, so that shrinking smooths the edges

INK = "#33252b"
HAIR = {"black": "#211c26", "brown": "#7a4520", "blond": "#f5d060", "grey": "#b9bcc4", "red": "#d9501e"}
EYES = {"brown": "#7a4218", "green": "#2fa552", "blue": "#2b8cf0"}
SKINS = ["#fde0cb", "#f3c9a2", "#dfa877", "#b87e54", "#96623f"]


class Look(NamedTuple):
    """What the board does not ask about."""

    skin: int
    haircut: str
    backdrop: str
    clothes: str


LOOKS = {
    "Amara": Look(3, "curls", "#ffd98a", "#1f8a80"),
    "Bruno": Look(2, "short", "#bfe3f5", "#d2553f"),
    "Chen": Look(1, "short", "#c9ebc6", "#5a5fc0"),
    "Dagny": Look(0, "bunches", "#d9ccf5", "#23897f"),
    "Emeka": Look(4, "short", "#ffcfc2", "#31689e"),
    "Fern": Look(0, "long", "#bfe9df", "#e0a020"),
    "Gus": Look(0, "short", "#ffe6a8", "#4b8a46"),
    "Hana": Look(1, "bob", "#ffd0de", "#e8892b"),
    "Ivo": Look(1, "short", "#b5d4f7", "#8a4fa8"),
    "Juno": Look(0, "bun", "#d6ecb0", "#3575b8"),
    "Kofi": Look(4, "short", "#b9e5ee", "#e3a512"),
    "Lola": Look(2, "long", "#fcd3ad", "#c2477d"),
}


class Canvas:
    """A picture to draw on, in our units."""

    def __init__(self, backdrop: str) -> None:
        self.image = Image.new("RGB", (round(100 * SCALE),) * 2, backdrop)
        self.pen = ImageDraw.Draw(self.image)

    def box(self, x: float, y: float, across: float, down: float) -> list[float]:
        """Return the corners, in pixels, of the box that reaches this far each way from a middle."""
        return [SCALE * edge for edge in (50 + x - across, y - down, 50 + x + across, y + down)]

    def oval(self, x: float, y: float, across: float, down: float, colour: str) -> None:
        self.pen.ellipse(self.box(x, y, across, down), colour)

    def slab(self, x: float, y: float, across: float, down: float, colour: str, *, corner: float) -> None:
        self.pen.rounded_rectangle(self.box(x, y, across, down), corner * SCALE, colour)

    def half(self, x: float, y: float, across: float, down: float, colour: str, *, upper: bool) -> None:
        start = 180 if upper else 0
        self.pen.chord(self.box(x, y, across, down), start, start + 180, colour)

    def arc(self, x: float, y: float, radius: float, degrees: tuple[int, int], colour: str, thick: float) -> None:
        """Draw part of a circle. The degrees go clockwise from three o'clock."""
        self.pen.arc(self.box(x, y, radius, radius), *degrees, colour, round(thick * SCALE))


def darker(colour: str, share: float) -> str:
    """Return a shade that keeps a share of the colour's green and blue, and a little more of its red."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#" + bytes([round(red * share**0.6), round(green * share), round(blue * share)]).hex()


def draw_hair_behind(canvas: Canvas, haircut: str, hair: str) -> None:
    canvas.oval(0, 42, 28, 26, hair)
    if haircut == "long":
        canvas.slab(0, 62, 31, 34, hair, corner=20)
    elif haircut == "bob":
        canvas.slab(0, 52, 32, 24, hair, corner=14)
    elif haircut == "bun":
        canvas.oval(0, 14, 11, 10, hair)
    for side in -1, 1:
        if haircut == "bunches":
            canvas.oval(side * 30, 70, 8, 15, hair)
        elif haircut == "curls":
            for x, y in (7, 16), (19, 21), (27, 31), (30, 43), (28, 55):
                canvas.oval(side * x, y, 10, 10, hair)


def draw_head(canvas: Canvas, skin: str, clothes: str) -> None:
    canvas.oval(0, 108, 37, 26, clothes)
    canvas.slab(0, 80, 8, 10, darker(skin, 0.86), corner=8)
    for side in -1, 1:
        canvas.oval(side * 25, 54, 4.5, 5.5, darker(skin, 0.92))
    canvas.oval(0, 52, 25, 27, skin)


def draw_fringe(canvas: Canvas, haircut: str, hair: str) -> None:
    if haircut == "curls":
        for x, y in (-19, 32), (-8, 27), (5, 27), (18, 31):
            canvas.oval(x, y, 8, 7, hair)
    elif haircut == "short":
        canvas.oval(-5, 26, 19, 9, hair)
        canvas.oval(16, 29, 9, 7, hair)
    else:
        for side in -1, 1:
            canvas.oval(side * 13, 29, 14, 9, hair)


def draw_face(canvas: Canvas, row: dict[str, str], skin: str) -> None:
    age = int(row["age"])
    crease = darker(skin, 0.72)
    for side in -1, 1:
        x = side * 10.5
        canvas.oval(x, 51, 5.2, 5.4, "white")
        canvas.oval(x, 51.3, 4, 4.2, EYES[row["eyes"]])
        canvas.oval(x, 51.3, 1.7, 1.8, INK)
        canvas.oval(x + 1.4, 49.6, 1, 1, "white")
        canvas.arc(x, 49, 8.5, (238, 302), darker(HAIR[row["hair"]], 0.75), 1.5)
        if row["freckles"] == "yes":
            for across, y in (11, 61.5), (14.5, 63.5), (17.5, 60.5), (18.5, 65), (21, 61.5):
                canvas.oval(side * across, y, 0.9, 0.9, "#a1501f")
        if age >= 50:
            canvas.arc(side * 3, 68, 9, (-35, 15) if side > 0 else (165, 215), crease, 0.7)
        if age >= 65:
            canvas.arc(x, 52, 9.5, (55, 125), crease, 0.7)
        if row["glasses"] == "yes":
            canvas.arc(x, 51, 8.6, (0, 360), INK, 1.5)
            canvas.slab(side * 22, 50, 3.5, 0.7, INK, corner=0.5)
    if row["glasses"] == "yes":
        canvas.slab(0, 50, 2.6, 0.7, INK, corner=0.5)

    canvas.oval(0, 59.5, 3, 2.3, darker(skin, 0.82))
    canvas.half(0, 66, 7.5, 7, "#7d2a35", upper=False)
    canvas.half(0, 66, 6, 2.3, "white", upper=False)


def draw_hat(canvas: Canvas, colour: str, *, woolly: bool) -> None:
    canvas.half(0, 29, 27 if woolly else 23, 20, colour, upper=True)
    if woolly:
        canvas.oval(0, 8, 5.5, 5.5, "white")
        canvas.slab(0, 28, 29, 4, darker(colour, 0.75), corner=4)
    else:
        canvas.slab(0, 25, 23, 2.5, INK, corner=1)
        canvas.slab(0, 29.5, 37, 2.7, colour, corner=2.6)


def picture(row: dict[str, str]) -> Image.Image:
    """Draw one person, from the back to the front."""
    look = LOOKS[row["name"]]
    hair = HAIR[row["hair"]]
    skin = SKINS[look.skin]
    canvas = Canvas(look.backdrop)
    draw_hair_behind(canvas, look.haircut, hair)
    draw_head(canvas, skin, look.clothes)
    draw_fringe(canvas, look.haircut, hair)
    draw_face(canvas, row, skin)
    if row["hat"]:
        draw_hat(canvas, look.clothes, woolly=int(row["age"]) < 50)
    return canvas.image.resize((PIXELS, PIXELS), Image.Resampling.BOX)


def main() -> None:
    folder = NOTEBOOKS / "example_pictures"
    folder.mkdir(exist_ok=True)
    with (NOTEBOOKS / "example_board.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            picture(row).quantize(128).save(folder / f"{row['name']}.png", optimize=True)


if __name__ == "__main__":
    main()
