// Reads pairs of a log and its commitments, and gives the verdicts of the docs' fair.mjs.
import { json } from "node:stream/consumers";
import { dealtFairly } from "./fair.mjs";

const cases = await json(process.stdin);
console.log(JSON.stringify(await Promise.all(cases.map((each) => dealtFairly(...each)))));
