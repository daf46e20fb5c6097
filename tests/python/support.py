"""What the tests share."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tickwork

ROOT = Path(__file__).resolve().parents[2]
YARD = ROOT / "tests/python/yard"
RACE = ROOT / "examples/race"


class YardTest(unittest.TestCase):
    """Gives each test a world of the project in yard/, and an empty folder."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.project = tickwork.Project(YARD)
        self.world = tickwork.World(self.project, quiet=True)
        self.cart = self.world["Cart"]["Cart"]
        self.shelf = self.world["Shelf"]["Shelf"]


def run(*command: str | Path) -> str:
    """Returns all that a program printed, which must succeed."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, f"{command} ended with {done.returncode}:\n{done.stdout}"
    return done.stdout


def run_command(*arguments: str | Path) -> str:
    return run(os.environ["TICKWORK"], *arguments)


def run_python(*arguments: str | Path) -> str:
    return run(sys.executable, "-B", *arguments)
