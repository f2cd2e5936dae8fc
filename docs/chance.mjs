import { createHash } from "node:crypto";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const CARDS = [...RANKS.flatMap((rank) => [..."SHDC"].map((suit) => rank + suit)), "JK1", "JK2"];

const H = ({ seed, counter }, label) =>
  createHash("sha256").update(`${seed}:${counter}:${label}`, "utf8").digest();
const N = (rng, label, n) => H(rng, label).readUIntBE(0, 6) % n;

// After a shuffle or a die, the counter goes up by 1.
export const shuffle = (rng, cards) =>
  cards.toSorted((a, b) => Buffer.compare(H(rng, a), H(rng, b)));
export const die = (rng) => N(rng, "die", 6) + 1;

export function deal(seed, startingHand = 5) {
  const rng = { seed, counter: 0 };
  const cards = shuffle(rng, CARDS);
  const hands = [cards.splice(0, startingHand), cards.splice(0, startingHand)];
  return { first: N(rng, "first", 2), hands, deck: cards };
}
