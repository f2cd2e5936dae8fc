// Reads seeds and a pile of cards, and gives what the docs' chance.mjs makes of each seed.
import { json } from "node:stream/consumers";
import { deal, die, shuffle } from "./chance.mjs";

const { seeds, pile, starting_hand } = await json(process.stdin);
const answers = seeds.map((seed) => ({
  ...deal(seed, starting_hand),
  die: die({ seed, counter: 1 }),
  reshuffled: shuffle({ seed, counter: 1 }, pile),
}));
console.log(JSON.stringify(answers));
