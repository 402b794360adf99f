"""Games saved as files, and a reader's own pictures in them."""

import os
from pathlib import Path

import ipywidgets as ui
import pytest
from PIL import Image
from playwright.sync_api import expect

import halving
from halving import widgets
from support.bare_page import html
from support.boards import make_board, random_board
from support.players import button, is_over, needs_browser, play_all, status

NAMES = ["</script><img src=x>", "<!--<script>", "Zoë & 李娜 {0}", "$x$"]
BOARD = halving.Board.from_frame(make_board([[0, 0], [0, 1], [1, 0], [1, 1]]).to_frame().set_axis(NAMES))


@needs_browser
@pytest.mark.slow
def test_a_saved_game_plays_offline_on_a_phone_alone_or_in_an_iframe(tab, tmp_path):
    halving.save_game(widgets.face_game(BOARD), tmp_path / "face.html")
    halving.save_game(widgets.guessing_game(3), tmp_path / "new folder/number.HTML")
    post = "<!doctype html><iframe sandbox=allow-scripts height=500 src='new folder/number.HTML'></iframe>"
    (tmp_path / "post.html").write_text(post, encoding="utf-8")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["face.html", "new folder", "post.html"]

    with tab.context.browser.new_page(viewport={"width": 360, "height": 640}, is_mobile=True, offline=True) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "face.html").as_uri())
        assert play_all(page) == ["face"]
        assert page.locator(".hg-name").all_text_contents() == NAMES
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert requests == [page.url]

        page.goto((tmp_path / "post.html").as_uri())
        assert play_all(page.frames[1]) == ["guessing"]


def test_a_saved_game_says_how_to_start_where_scripts_do_not_run(tmp_path):
    halving.save_game(widgets.word_game(), tmp_path / "game.html")
    page = (tmp_path / "game.html").read_text(encoding="utf-8")
    assert "<title>Guess my word</title>" in page
    assert "To start it, open this file in a web browser" in page


@pytest.mark.parametrize(
    ("fault", "raised"), [(OSError(28, "No space left"), halving.Refusal), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failed_save_leaves_the_earlier_file_whole(write, monkeypatch, fault, raised):
    file = write("the earlier game", "game.html")
    write_bytes = Path.write_bytes

    def write_half(path, content):
        write_bytes(path, content[: len(content) // 2])
        raise fault

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(raised):
        halving.save_game(widgets.number_game(), file)
    assert file.read_text(encoding="utf-8") == "the earlier game"
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither such links nor such modes")
def test_saving_again_keeps_a_link_and_a_private_files_mode(write, tmp_path):
    file = write("the earlier game", "game.html")
    file.chmod(0o600)
    (tmp_path / "link.html").symlink_to(file)
    halving.save_game(widgets.number_game(), tmp_path / "link.html")
    assert file.read_text(encoding="utf-8").startswith("<!doctype html>")
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_read_only_file_is_kept(write, monkeypatch):
    file = write("the earlier game", "game.html")
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # a file's mode would not stop root
    with pytest.raises(halving.Refusal, match="read-only"):
        halving.save_game(widgets.number_game(), file)
    assert file.read_text(encoding="utf-8") == "the earlier game"


def test_bad_arguments_write_nothing(tmp_path):
    game = widgets.number_game()
    (tmp_path / "folder.html").mkdir()
    for arguments, cause in [
        ((BOARD, tmp_path / "game.html"), "Expected one game, such as"),
        ((ui.HBox([game]), tmp_path / "game.html"), "Expected one game, such as"),
        ((game, None), "path must be a file's name"),
        ((game, tmp_path / "board.csv"), "End the name 'board.csv' in .html"),
        ((game, tmp_path / "folder.html"), "Cannot write .*folder.html"),
    ]:
        with pytest.raises(halving.Refusal, match=cause):
            halving.save_game(*arguments)
    assert [file.name for file in tmp_path.rglob("*")] == ["folder.html"]


@needs_browser
def test_a_readers_pictures_show_and_a_face_without_one_keeps_its_name(show, tmp_path):
    colours = {"f1": (255, 0, 0), "f3": (0, 0, 255)}
    for name, colour in colours.items():
        Image.new("RGB", (60, 90), colour).save(tmp_path / f"{name}.png")
    with pytest.warns(halving.Notice, match="f0, f2"):
        board = make_board([[0, 0], [0, 1], [1, 0], [1, 1]]).with_pictures(tmp_path)
    games = show(widgets.face_game(board), widgets.duel_game(board))

    colour_of = """async (card) => {
        const image = card.querySelector("img");
        await image.decode();
        const canvas = document.createElement("canvas").getContext("2d");
        canvas.drawImage(image, 0, 0);
        return [...canvas.getImageData(5, 5, 1, 1).data].slice(0, 3);
    }"""
    for game in games.all():
        cards = game.locator(".hg-board").first.locator(".hg-card")
        assert cards.locator(".hg-name").all_text_contents() == ["f0", "f1", "f2", "f3"]
        assert [card.locator("img").count() for card in cards.all()] == [0, 1, 0, 1]
        assert cards.nth(1).evaluate(colour_of) == pytest.approx(colours["f1"], abs=3)
        assert cards.nth(3).evaluate(colour_of) == pytest.approx(colours["f3"], abs=3)
    expect(games.first.locator(".hg-words").first).to_be_visible()  # a photograph may not show the answers
    assert str(tmp_path) not in games.page.content()
    assert play_all(games.page) == ["face", "duel"]


@needs_browser
@pytest.mark.slow
def test_on_a_phone_the_question_stays_in_sight_and_the_verdict_shows_the_face(tab, tmp_path):
    board = random_board(30, 12, 0.5, seed=1)
    for seat, name in enumerate(board.names):
        Image.new("RGB", (8, 8), (8 * seat, 0, 0)).save(tmp_path / f"{name}.png")
    halving.save_game(widgets.face_game(board.with_pictures(tmp_path)), tmp_path / "game.html")

    with tab.context.browser.new_page(viewport={"width": 390, "height": 664}, is_mobile=True, offline=True) as page:
        page.goto((tmp_path / "game.html").as_uri())
        game = page.locator(".halving-game")
        last = game.locator(".hg-card").last
        last.scroll_into_view_if_needed()
        for part in last, status(game), button(game, "Yes"):
            expect(part).to_be_in_viewport(ratio=0.99, timeout=10_000)

        while not is_over(game):
            button(game, "No").press("Enter")
        picture = status(game).locator("img")
        expect(picture).to_be_in_viewport(ratio=0.99, timeout=10_000)
        assert picture.get_attribute("src") == game.locator(".hg-chosen img").get_attribute("src")


@needs_browser
def test_games_that_differ_only_in_their_pictures_share_a_digest_but_keep_their_own(show, tab, tmp_path):
    games = []
    for colour in "red", "blue":
        Image.new("RGB", (60, 90), colour).save(tmp_path / "f0.png")
        games.append(widgets.face_game(make_board([[1]]).with_pictures(tmp_path)))
    assert repr(games[0]) == repr(games[1])

    show()
    add = "html => document.body.append(document.createRange().createContextualFragment(html))"
    tab.evaluate(add, "".join(map(html, games)))  # so that both are on the page before either starts
    red, blue = (image.get_attribute("src") for image in tab.locator(".hg-card img").all())
    assert red != blue
