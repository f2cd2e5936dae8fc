"""The SVG as CairoSVG and Chromium really draw it."""

import io
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import colunas
from tests.display.test_board import CROWDED, LONG_GAME, SMALL
from tests.support import position

pytestmark = pytest.mark.integration

WON = colunas.apply(position(active=1, columns=(["2C", "3C"], [])), colunas.EndTurn())
GUIDE = Path(__file__).parents[2] / "docs" / "guides" / "boards.md"
FELT, CARD, RED, CHALK = (23, 80, 59), (255, 253, 248), (200, 32, 47), (242, 247, 243)


def picture(png):
    return pytest.importorskip("PIL.Image").open(io.BytesIO(png)).convert("RGB")


def share(image, colour):
    """How much of the image has exactly this colour."""
    area = image.width * image.height
    return {rgb: count for count, rgb in image.getcolors(area)}.get(colour, 0) / area


def test_cairosvg_draws_the_table_its_cards_and_its_labels():
    svg = colunas.board(colunas.view(SMALL, 1), names=["João", None], lang="pt").svg()
    image = picture(pytest.importorskip("cairosvg").svg2png(svg.encode(), scale=2))
    assert image.size == (1280, 2 * int(ElementTree.fromstring(svg).get("height")))
    assert share(image, FELT) > 0.2
    assert share(image, CARD) > 0.03
    assert share(image, RED) > 0.002
    # The near player's name is the only thing in this colour.
    assert share(image, CHALK) > 0.0002


def test_the_recipe_in_the_guide_makes_a_picture(tmp_path, monkeypatch):
    pytest.importorskip("cairosvg")
    monkeypatch.chdir(tmp_path)
    (recipe,) = re.findall(r"```python\n(import cairosvg\n.*?)```", GUIDE.read_text("utf-8"), re.S)
    exec(recipe, {"board": colunas.board(SMALL)})
    assert share(picture((tmp_path / "board.png").read_bytes()), CARD) > 0.02


@pytest.fixture(scope="module")
def page():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


def show(page, board, style=""):
    page.set_content(f'<div style="position:fixed;left:0;top:0;{style}">{board.svg()}</div>')
    return page.locator("svg")


@pytest.mark.parametrize("style", ["direction:rtl", "writing-mode:vertical-rl"])
def test_the_direction_of_the_page_changes_no_pixel(page, style):
    board = colunas.board(colunas.view(SMALL, 0), names=["Ana", "דוד"])
    usual, turned = (picture(show(page, board, each).screenshot()) for each in ("", style))
    assert share(usual, CARD) > 0.03
    assert turned.tobytes() == usual.tobytes()


@pytest.mark.parametrize("lang", ["en", "pt"])
@pytest.mark.parametrize("state", [CROWDED, LONG_GAME, WON])
def test_the_board_shrinks_to_a_phone_with_its_labels_inside(page, state, lang):
    board = colunas.board(colunas.view(state, 0), lang=lang, names=["W" * 99, "דוד"])
    box = show(page, board, "direction:rtl;width:320px").bounding_box()
    height = int(ElementTree.fromstring(board.svg()).get("height"))
    assert (box["width"], box["height"]) == pytest.approx((320, height / 2), abs=1)
    labels = page.locator("text").evaluate_all("all => all.map(e => e.getBoundingClientRect())")
    assert 0 <= min(each["left"] for each in labels) < max(each["right"] for each in labels) <= 320


def test_a_screen_reader_gets_whole_cards_and_no_bare_ranks(page):
    show(page, colunas.board(colunas.view(SMALL, 0)))
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    (image,) = [node for node in tree if node.get("name", {}).get("value")]
    assert image["name"]["value"] == "Colunas, turn 1"
    assert "Hand: 9 of hearts and king of spades." in image["description"]["value"]
