import tempfile
import unittest
from pathlib import Path

from support import ROOT, run_python


class Stubs(unittest.TestCase):
    def test_they_are_what_the_module_says_of_itself(self) -> None:
        source = ROOT / "src/python"
        with tempfile.TemporaryDirectory() as folder:
            fresh = Path(folder, "_core.pyi")
            run_python("-m", "nanobind.stubgen", "-m", "tickwork._core", "-p", source / "stubs.pattern", "-o", fresh)
            self.assertEqual((source / "tickwork/_core.pyi").read_text(), fresh.read_text(),
                             "./dev reference writes them again")
