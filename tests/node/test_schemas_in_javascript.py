"""The schemas work in the tools that a web frontend would use."""

import json
import re
import shutil

import pytest

from tests.golden.stored import stored
from tests.schemas.documents import MALFORMED, NAMES, TAKEN, TITLES, UNKNOWN, schema, written

pytestmark = pytest.mark.integration


#: What client.ts imports, and the single schema that has it.
IMPORTED = {title: name for name, title in TITLES.items()} | {
    "Card": "action",
    "KnownEvent": "event",
    "KnownReason": "refusal",
}


@pytest.mark.parametrize("bundled", [False, True])
def test_ajv_in_strict_mode_gives_the_same_verdicts_as_python(node, bundled):
    good = [*written(), *stored(), *TAKEN.values(), *UNKNOWN.values()]
    schemas = {name: schema(name) for name in (["protocol"] if bundled else NAMES)}
    documents = [
        (f"protocol#/$defs/{TITLES[name]}" if bundled else name, data)
        for name, data in (*good, *MALFORMED.values())
    ]
    verdicts = node.ask("verdicts.mjs", {"schemas": schemas, "documents": documents})
    assert [each for each, taken in zip(good, verdicts, strict=False) if not taken] == []
    assert dict(zip(MALFORMED, verdicts[len(good) :], strict=True)) == dict.fromkeys(
        MALFORMED, False
    )


def check_client(node, folder, files, names=NAMES):
    """Compile client.ts, and documents that we write, against the generated `files`."""
    files["documents.ts"] = 'import type * as types from "./types.js";\n'
    for name in names:
        values = [data for each, data in stored() if each == name]
        values += [data for each, data in written() if each == name][::10]
        declaration = f"export const {name}s: types.{TITLES[name]}[]"
        files["documents.ts"] += f"{declaration} = {json.dumps(values)};\n"
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    shutil.copy(node.folder / "client.ts", folder)
    # openapi-typescript needs TypeScript 5 beside it, so the current compiler has an alias.
    compiler = "node_modules/typescript-7/bin/tsc"
    assert node.run("node", compiler, "--strict", "--noEmit", *folder.glob("*.ts")) == ""


def from_openapi(node, document, definitions):
    """openapi-typescript's module, and one that gives its `definitions` the client's names."""
    types = ['import type { components } from "./api.js";']
    types += [f'export type {a} = components["schemas"]["{b}"];' for a, b in definitions.items()]
    return {"api.ts": node.ask("openapi.mjs", document), "types.ts": "\n".join(types)}


def test_json_schema_to_typescript_on_each_schema(node, tmp_path):
    typings = node.ask("typings.mjs", {name: schema(name) for name in NAMES})
    files = {f"{name}.ts": text for name, text in typings.items()}
    files["types.ts"] = "\n".join(
        f'export type {{ {title} }} from "./{name}.js";' for title, name in IMPORTED.items()
    )
    check_client(node, tmp_path, files)


def test_json_schema_to_typescript_makes_one_module_of_the_bundle(node, tmp_path):
    text = node.ask("typings.mjs", {"protocol": schema("protocol")})["protocol"]
    names = re.findall(r"^export (?:type|interface) (\w+)", text, re.MULTILINE)
    assert sorted(names) == sorted(["Protocol", *schema("protocol")["$defs"]])
    check_client(node, tmp_path, {"types.ts": text})


def test_openapi_typescript_on_the_bundle(node, tmp_path):
    text = json.dumps(schema("protocol")["$defs"]).replace("#/$defs/", "#/components/schemas/")
    document = {
        "openapi": "3.1.0",
        "info": {"title": "Colunas", "version": "1"},
        "components": {"schemas": json.loads(text)},
    }
    check_client(node, tmp_path, from_openapi(node, document, {name: name for name in IMPORTED}))


def test_openapi_typescript_on_a_fastapi_application(node, tmp_path):
    document = pytest.importorskip("tests.adapters.web_app").app.openapi()
    definitions = {name: f"Colunas{name}" for name in IMPORTED if name != "SimulationReport"}
    files = from_openapi(node, document, definitions | {"GameEvent": "ColunasKnownEvent"})
    check_client(node, tmp_path, files, [name for name in NAMES if name != "simulation"])
