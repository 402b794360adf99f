"""A saved file has the size that was asked for, and a save that goes wrong costs nothing."""

import re
from pathlib import Path

import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest
from matplotlib.animation import FuncAnimation
from PIL import Image

import halving
from halving import plots

pytestmark = pytest.mark.usefixtures("paper")


class OwnAnimation(FuncAnimation):
    def __del__(self):
        """Some are refused, so it is no surprise that they never ran."""


def own_animation(frames=3, stop_at=None):
    figure = plt.figure(figsize=(1, 1))

    def draw(frame):
        if frame == stop_at:
            raise KeyboardInterrupt
        figure.text(frame / frames, 0.5, "x")

    return OwnAnimation(figure, draw, frames)


def our_film():
    return plots.search(3, 1, animate=True)


@pytest.mark.parametrize("inches", [3.3, 6.25, 40 / 3])
def test_pixels_is_the_exact_width(tmp_path, inches):
    figure = plt.figure(figsize=(inches, 0.2))
    for pixels in 1200, *range(401, 421):
        halving.save_figure(figure, tmp_path / "a.png", pixels=pixels)
        assert plt.imread(tmp_path / "a.png").shape[1] == pixels


@pytest.mark.parametrize("animation", [own_animation, our_film])
def test_a_gif_is_opaque_and_of_its_full_width_whatever_the_settings(tmp_path, animation):
    halving.save_figure(animation(), tmp_path / "usual.gif", pixels=203)
    mpl.rcParams.update({"savefig.transparent": True, "savefig.facecolor": "none", "savefig.bbox": "tight"})
    halving.save_figure(animation(), tmp_path / "odd.gif", pixels=203)
    assert (tmp_path / "odd.gif").read_bytes() == (tmp_path / "usual.gif").read_bytes()
    with Image.open(tmp_path / "odd.gif") as gif:
        assert gif.width == 203 and gif.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)


def test_an_interrupted_gif_leaves_the_earlier_file(write):
    file = write(b"earlier", "a.gif")
    with pytest.raises(KeyboardInterrupt):
        halving.save_figure(own_animation(stop_at=2), file)
    assert file.read_bytes() == b"earlier" and list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("suffix", ["svg", "pdf", "png", "gif"])
def test_a_full_disk_leaves_the_earlier_file(write, monkeypatch, suffix):
    file = write(b"earlier", f"a.{suffix}")

    def write_half(path, content):
        with path.open("wb") as opened:
            opened.write(content[: len(content) // 2])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(halving.Refusal, match="No space left"):
        halving.save_figure(own_animation() if suffix == "gif" else plt.figure(figsize=(1, 1)), file)
    assert file.read_bytes() == b"earlier" and list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "drawing, name",
    [
        (lambda: plots.search(267_751, 1, animate=True), "a.gif"),
        (lambda: own_animation(frames=1000, stop_at=1), "a.gif"),
        (lambda: plt.figure(figsize=(20, 20)), "a.png"),
    ],
)
def test_too_large_a_picture_is_refused_at_once(write, drawing, name):
    file = write(b"earlier", name)
    with pytest.raises(halving.Refusal, match="too large to save"):
        halving.save_figure(drawing(), file, dpi=1200)
    assert file.read_bytes() == b"earlier"


def test_the_width_that_a_refusal_offers_will_do(tmp_path, monkeypatch):
    monkeypatch.setattr("halving.plots._saving.MOST_PIXELS", 100_000)
    with pytest.raises(halving.Refusal) as refusal:
        halving.save_figure(our_film(), tmp_path / "a.gif")
    pixels = int(re.search(r"pixels=(\d+)", str(refusal.value))[1])
    halving.save_figure(our_film(), tmp_path / "a.gif", pixels=pixels)
    with Image.open(tmp_path / "a.gif") as gif:
        assert 95_000 < gif.width * gif.height * gif.n_frames <= 100_000


@pytest.mark.parametrize(
    "name, keywords, message",
    [
        ("a.png", {"pixels": 1200, "dpi": 100}, "not both"),
        ("a.svg", {"pixels": 1200}, "End the name in .png"),
        ("a.png", {"pixels": 0}, "pixels must be a whole number from 63 to 7500"),
        ("a.png", {"pixels": (1200, 800)}, "pixels must be a whole number"),
    ],
)
def test_a_width_that_cannot_be_met_is_refused(tmp_path, name, keywords, message):
    with pytest.raises(halving.Refusal, match=message):
        halving.save_figure(plt.figure(), tmp_path / name, **keywords)
