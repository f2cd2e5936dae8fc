// Run colunas with no server: play a game in Pyodide and print its log.
//
//   npm install pyodide
//   pip wheel --wheel-dir wheels .     (colunas, attrs, cattrs and typing_extensions)
//   node examples/pyodide.mjs wheels [SEED]
//
// A guessable seed gives the deck away. Without one, the deal is secret.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [folder = "wheels", seed] = process.argv.slice(2);
const pyodide = await loadPyodide();

// The wheels are pure Python, so unpacking installs them. In a browser, fetch() the bytes.
for (const name of readdirSync(folder).filter((name) => name.endsWith(".whl"))) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(join(folder, name))), "wheel");
}

// Values cross as JSON text, both ways: JavaScript's null is not Python's None.
const Table = pyodide.runPython(`
import random
import colunas

class Table:
    def __init__(self, seed: str | None = None) -> None:
        self.game = colunas.Game(colunas.new_game(seed, rules=colunas.Rules(crazy_odds=True)))
        self.random = random.Random(seed)

    def suggest(self) -> str:
        return colunas.dumps(self.random.choice(colunas.legal_actions(self.game.state)))

    def play(self, text: str) -> None:
        action = colunas.loads(text, colunas.Action)
        self.game = self.game.play(action, player=colunas.ANY_PLAYER)

    def view(self) -> str:
        return colunas.dumps(self.game.view(None))

    def log(self) -> str:
        return colunas.dumps(self.game)

Table
`);

const table = Table(seed);
while (JSON.parse(table.view()).phase.type !== "over") {
  const action = JSON.parse(table.suggest()); // A page would let the player choose.
  table.play(JSON.stringify(action));
}
console.log(table.log());
