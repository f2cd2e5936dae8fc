"""The schemas work in the tools that a web frontend would use."""

import json

import pytest

from tests.golden.stored import stored
from tests.schemas.documents import MALFORMED, NAMES, TAKEN, UNKNOWN, schema, written

pytestmark = pytest.mark.integration


def test_ajv_in_strict_mode_gives_the_same_verdicts_as_python(node):
    good = [*written(), *stored(), *TAKEN.values(), *UNKNOWN.values()]
    schemas = {name: schema(name) for name in NAMES}
    documents = [*good, *MALFORMED.values()]
    verdicts = node.ask("verdicts.mjs", {"schemas": schemas, "documents": documents})
    assert [each for each, taken in zip(good, verdicts, strict=False) if not taken] == []
    assert dict(zip(MALFORMED, verdicts[len(good) :], strict=True)) == dict.fromkeys(
        MALFORMED, False
    )


def test_generated_typescript_compiles_narrows_and_fits_what_we_write(node):
    typings = node.ask("typings.mjs", {name: schema(name) for name in NAMES})
    for name, text in typings.items():
        title = schema(name)["title"]
        values = json.dumps([data for each, data in stored() if each == name])
        text += f"\nexport const stored: {title}[] = {values};\n"
        (node.folder / f"{name}.ts").write_text(text, encoding="utf-8")
    files = ["client.ts", *(f"{name}.ts" for name in NAMES)]
    assert node.run("node", "node_modules/typescript/bin/tsc", "--strict", "--noEmit", *files) == ""
