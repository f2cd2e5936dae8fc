"""Reading the golden files. A file is named after the schema of what it holds."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
FILES = sorted(FOLDER.glob("v*/*/*.json*"))


def texts(path):
    text = path.read_text(encoding="utf-8")
    return text.splitlines() if path.suffix == ".jsonl" else [text]


def documents(path):
    return [json.loads(text) for text in texts(path)]


def stored():
    """Every stored document, after its schema's name."""
    return [(path.stem, data) for path in FILES for data in documents(path)]
