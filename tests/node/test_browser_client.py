"""A TypeScript client, generated from the browser example's OpenAPI document, plays a game."""

import shutil
from pathlib import Path

import pytest

import colunas
from tests.examples.browser_site import example, in_thread

pytestmark = pytest.mark.integration


def test_a_generated_client_compiles_and_plays_a_game(node):
    app = example("server").create_app(deal=lambda rules: colunas.new_game("client", rules=rules))
    (folder := node.folder / "browser").mkdir()
    (folder / "api.ts").write_text(node.ask("openapi.mjs", app.openapi()), encoding="utf-8")
    client = shutil.copy(Path(__file__).with_name("browser_client.mts"), folder)
    options = "--strict", "--module", "nodenext", "--target", "es2022"
    assert node.run("node", "node_modules/typescript-7/bin/tsc", *options, client) == ""

    script = """
        import { playAGame } from "./browser/browser_client.mjs";
        console.log(JSON.stringify(await playAGame(process.argv[1])));
    """
    with in_thread(app) as address:
        text = node.run("node", "--input-type=module", "--eval", script, address)
    log = colunas.loads(text, colunas.GameLog)
    assert colunas.validate(log).finished
    assert log.rules.crazy_odds
    assert len(log.moves) > 5
