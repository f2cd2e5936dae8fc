// Reads schemas by name, and gives their TypeScript, made with the default options.
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const typings = {};
for (const [name, schema] of Object.entries(await json(process.stdin))) {
  typings[name] = await compile(schema, name);
}
console.log(JSON.stringify(typings));
