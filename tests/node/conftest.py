"""A temporary node project with the pinned packages and this folder's scripts."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest


class Node:
    def __init__(self, folder):
        self.folder = folder

    def run(self, program, *arguments, stdin=None):
        """The standard output of a program that must succeed."""
        done = subprocess.run(
            [shutil.which(program), *map(str, arguments)],
            input=stdin,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
        return done.stdout

    def ask(self, script, question):
        """Run a script that reads JSON and answers in JSON."""
        return json.loads(self.run("node", script, stdin=json.dumps(question)))


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    for program in ("node", "npm"):
        if shutil.which(program) is None:
            pytest.skip(f"{program} is not installed")
    project = Node(tmp_path_factory.mktemp("node"))
    for path in Path(__file__).parent.iterdir():
        if path.suffix in {".json", ".mjs", ".ts"}:
            shutil.copy(path, project.folder)
    project.run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    return project
