"""A reader's pictures: how they are found, what is kept of them, and what is refused."""

import io
import pickle
import struct
import unicodedata
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

import halving
from halving.guesswho.board import pictures_of
from support.boards import make_board

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
ONE = make_board([[1]])
THREE = make_board([[1, 0], [0, 1], [0, 0]])


def plain(file, colour="red", **options):
    Image.new("RGB", (8, 8), colour).save(file, **options)
    return file


def kept(board, name="f0"):
    return Image.open(io.BytesIO(pictures_of(board)[name]))


def near(*colour):
    return pytest.approx(colour, abs=6)


def middle(board, name="f0"):
    return kept(board, name).getpixel((160, 160))


def test_a_folder_is_matched_in_any_letter_case_and_either_form_of_accent(tmp_path):
    board = halving.Board.from_frame(THREE.to_frame().set_axis(["Zoë", "Mary Ann", "J. R."]))
    plain(tmp_path / unicodedata.normalize("NFD", "ZOË.JPG"), "red")
    plain(tmp_path / "mary ann.png", "blue")
    plain(tmp_path / "J. R..webp", "white")
    for litter in "mary ann.heic", "mary ann.mov", "._Zoë.jpg", "Thumbs.db":
        (tmp_path / litter).write_bytes(b"no picture")
    pictured = board.with_pictures(tmp_path)
    assert [middle(pictured, name) for name in board.names] == [near(*RED), near(*BLUE), near(*WHITE)]
    assert pictured.notes == () and not pictures_of(board)


def test_a_files_name_may_drop_accents_and_swap_spaces(tmp_path):
    board = halving.Board.from_frame(THREE.to_frame().set_axis(["Grandpa Bill", "Uncle Seán", "Mary-Anne B."]))
    plain(tmp_path / "grandpa_bill.jpg", "red")
    plain(tmp_path / "Uncle Sean.jpg", "blue")
    plain(tmp_path / "mary anne b.png", "white")
    (tmp_path / "Uncle Seán.heic").write_bytes(b"no picture")
    pictured = board.with_pictures(tmp_path)
    assert [middle(pictured, name) for name in board.names] == [near(*RED), near(*BLUE), near(*WHITE)]


def test_an_exact_name_wins_and_a_doubtful_one_matches_nobody(tmp_path):
    board = halving.Board.from_frame(THREE.to_frame().set_axis(["Zoë", "Zoé", "Seán"]))
    plain(tmp_path / "Zoe.png")
    plain(tmp_path / "Sean.png", "red")
    plain(tmp_path / "Seán.png", "blue")
    with pytest.warns(halving.Notice, match="their names: Zoë, Zoé. These files are named after no face: Zoe.png"):
        assert middle(board.with_pictures(tmp_path), "Seán") == near(*BLUE)


def test_a_face_without_a_picture_is_noticed_and_can_be_given_one_later(tmp_path):
    plain(tmp_path / "f0.png")
    stray = plain(tmp_path / "IMG_1.png", "blue")
    with pytest.warns(halving.Notice, match="keep their names: f1, f2. These files are named after no face: IMG_1.png"):
        board = THREE.with_pictures(str(tmp_path))
    assert board.notes == ("No picture was found for these faces, which keep their names: f1, f2.",)
    board = board.with_pictures({"F1": stray, "f2": str(stray)})
    assert [middle(board, name) for name in board.names] == [near(*RED), near(*BLUE), near(*BLUE)]


def test_pictures_survive_every_change_and_alter_no_result(tmp_path):
    colours = {"f0": RED, "f1": GREEN, "f2": BLUE}
    board = THREE.with_pictures({name: plain(tmp_path / f"{name}.png", colour) for name, colour in colours.items()})
    assert board == THREE and hash(board) == hash(THREE)
    assert halving.strategies(board) == halving.strategies(THREE)
    changed = board.weighted({"f2": 3}).renamed({"q1": "tall"}).after({"q0": False}).without(faces="f1")
    changed = pickle.loads(pickle.dumps(changed))
    assert list(pictures_of(changed)) == ["f2"] and middle(changed, "f2") == near(*BLUE)


@pytest.mark.parametrize(
    "orientation, as_stored",
    [
        (1, lambda pixels: pixels),
        (2, np.fliplr),
        (3, lambda pixels: np.rot90(pixels, 2)),
        (6, np.rot90),
        (8, lambda pixels: np.rot90(pixels, -1)),
    ],
)
def test_a_photograph_is_turned_upright(tmp_path, orientation, as_stored):
    upright = np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8).repeat(24, axis=0).repeat(32, axis=1)
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(as_stored(upright)).save(tmp_path / "f0.jpg", exif=exif, quality=95)
    picture = kept(ONE.with_pictures(tmp_path))
    corners = [picture.getpixel((x, y)) for y in (40, 280) for x in (40, 280)]
    assert corners == [near(*RED), near(*GREEN), near(*BLUE), near(*WHITE)]


@pytest.mark.parametrize("size, corner", [((400, 100), (175, 25)), ((100, 300), (25, 75))])
def test_a_picture_of_any_shape_is_cropped_and_not_squashed(tmp_path, size, corner):
    picture = Image.new("L", size, "white")
    picture.paste(Image.new("L", (50, 50)), corner)
    picture.save(tmp_path / "f0.png")
    dark = kept(ONE.with_pictures(tmp_path)).convert("L").point(lambda grey: grey < 128)
    assert dark.getbbox() == (80, 80, 240, 240)


@pytest.mark.parametrize(
    "mode, colour, suffix, expected",
    [
        ("RGBA", (0, 0, 0, 0), "png", WHITE),
        ("I;16", 0x8000, "png", (128, 128, 128)),
        ("CMYK", (255, 255, 0, 0), "jpg", BLUE),
        ("P", GREEN, "gif", GREEN),
        ("1", 1, "bmp", WHITE),
    ],
)
def test_each_kind_of_pixel_keeps_its_look(tmp_path, mode, colour, suffix, expected):
    Image.new(mode, (8, 8), colour).save(tmp_path / f"f0.{suffix}")
    assert middle(ONE.with_pictures(tmp_path)) == near(*expected)


def test_a_colour_profile_is_applied_unless_it_is_damaged(tmp_path):
    usual = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = usual.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    for profile, expected in (red_for_blue, BLUE), (b"damaged", RED):
        plain(tmp_path / "f0.jpg", icc_profile=profile)
        assert middle(ONE.with_pictures(tmp_path)) == near(*expected)


def test_nothing_but_pixels_is_kept(tmp_path):
    exif = Image.Exif()
    exif[0x010F] = "private camera"
    exif.get_ifd(0x8825)[0x001C] = b"private place"
    file = plain(tmp_path / "private.jpg", exif=exif, comment="private remark", xmp=b"<private/>")
    assert file.read_bytes().count(b"private") == 4
    board = ONE.with_pictures({"f0": file})
    assert b"private" not in pickle.dumps([board, halving.greedy_tree(board)])
    assert all(key.startswith("jfif") for key in kept(board).info)


def png_that_claims(wide, high):
    file = plain(io.BytesIO(), format="PNG").getvalue()
    header = b"IHDR" + struct.pack(">II", wide, high) + file[24:29]
    return file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:]


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("f0.HEIC", b"\0\0\0\x18ftypheic" + bytes(99), "Cannot read f0.HEIC: .* export it as a JPEG"),
        ("f0.jpg", b"", "Cannot read f0.jpg"),
        ("f0.jpg", plain(io.BytesIO(), format="JPEG").getvalue()[:-9], "Cannot read f0.jpg"),
        ("f0.png", b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "Cannot read f0.png"),
        ("f0.png", png_that_claims(10_000, 10_000), "f0.png is too large: .* smaller copy"),
        ("f0.png", png_that_claims(90_000, 90_000), "f0.png is too large: .* smaller copy"),
    ],
    ids=["HEIC", "empty", "cut short", "PostScript", "large", "vast"],
)
def test_a_file_that_cannot_be_used_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(halving.Refusal, match=message):
        ONE.with_pictures(tmp_path)


def test_mistakes(tmp_path):
    file = plain(tmp_path / "f0.png")
    plain(tmp_path / "F0.jpg")
    for source, message in [
        (tmp_path, "'f0' has more than one picture: F0.jpg, f0.png"),
        (tmp_path / "nowhere", "Cannot open the folder .*nowhere"),
        (file, "Give the folder"),
        ([file], "takes a folder"),
        ({"f9": file}, "no face named 'f9'"),
        ({"f0": file, "F0": file}, "two pictures"),
        ({"f0": 3}, "must be a file's name"),
        ({"f0": tmp_path / "gone.jpg"}, "Cannot open the picture .*gone.jpg"),
    ]:
        with pytest.raises(halving.Refusal, match=message):
            ONE.with_pictures(source)


def test_a_spreadsheets_paths_are_not_followed(tmp_path, write):
    paths = [plain(tmp_path / f"{name}.png") for name in ("Ada", "Bo")]
    table = write(f"name,hat,picture\nAda,yes,{paths[0]}\nBo,no,{paths[1]}\n")
    assert not pictures_of(halving.read_board(table, columns={"picture": "skip"}))
