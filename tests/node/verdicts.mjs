// Reads {schemas, documents: [[name, document]]}, and says whether Ajv takes each document.
import { json } from "node:stream/consumers";
import Ajv from "ajv/dist/2020.js";

const { schemas, documents } = await json(process.stdin);
const ajv = new Ajv({ strict: true });
for (const [name, schema] of Object.entries(schemas)) ajv.addSchema(schema, name);
console.log(JSON.stringify(documents.map(([name, document]) => ajv.validate(name, document))));
