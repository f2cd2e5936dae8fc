// Reads an OpenAPI document, and gives its TypeScript, made with the options that the guide gives.
import { json } from "node:stream/consumers";
import openapiTS, { astToString } from "openapi-typescript";

const module = await openapiTS(await json(process.stdin), { defaultNonNullable: false });
console.log(JSON.stringify(astToString(module)));
