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

const play = pyodide.runPython(`
import random
import colunas

def play(seed=None):
    choose = random.Random(seed).choice
    start = state = colunas.new_game(seed, rules=colunas.Rules(crazy_odds=True))
    actions = []
    while not state.is_over:
        actions.append(choose(colunas.legal_actions(state)))
        state = colunas.apply(state, actions[-1])
    return colunas.dumps(colunas.record(start, actions))

play
`);

console.log(play(seed));
