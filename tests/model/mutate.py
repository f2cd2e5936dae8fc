"""Run mutation testing on a copy of the checkout, and print each survivor and the score.

Usage: python tests/model/mutate.py [FOLDER]

The settings are in pyproject.toml, under ``[tool.mutmut]``. The copy goes to FOLDER, which must
not exist, or to a temporary folder. The exit status is 1 if less than 95% are killed.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
TARGET = 0.95
# mutmut skips a decorated function, and a warm cache would hide a mutant of whatever it calls.
CACHE_DECORATOR = re.compile(r"^@(cache|lru_cache\(.*\))\n", re.MULTILINE)


def copy_checkout(folder):
    litter = shutil.ignore_patterns("__pycache__", "node_modules")
    for name in ("src", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=litter)
    shutil.copy(ROOT / "pyproject.toml", folder)
    for path in (folder / "src").rglob("*.py"):
        path.write_text(CACHE_DECORATOR.sub("", path.read_text("utf-8")), "utf-8")


def mutmut(folder, *arguments, **options):
    command = [sys.executable, "-m", "mutmut", *arguments]
    env = os.environ | {"PYTHONPATH": str(folder / "src")}
    return subprocess.run(command, cwd=folder, env=env, check=True, text=True, **options).stdout


def run(folder):
    copy_checkout(folder)
    mutmut(folder, "run", "--max-children", "2")
    listing = mutmut(folder, "results", "--all", "true", capture_output=True)
    verdicts = dict(line.strip().split(": ") for line in listing.splitlines() if ": " in line)
    # A mutant that hangs the tests is caught as surely as one that fails them.
    alive = [name for name, verdict in verdicts.items() if verdict not in {"killed", "timeout"}]
    for name in alive:
        print(mutmut(folder, "show", name, capture_output=True))
    killed = len(verdicts) - len(alive)
    print(f"{killed} of {len(verdicts)} mutants killed ({killed / len(verdicts):.1%})")
    return killed >= TARGET * len(verdicts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not run(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve()))
