import re
import sys
import tempfile
import unittest
from pathlib import Path

import tickwork
from support import RACE, ROOT, run, run_python

# What every Linux has, and a wheel may therefore leave out.
SYSTEM_LIBRARIES = r"ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z)\.so"


class Wheel(unittest.TestCase):
    def test_it_brings_its_libraries_and_gets_the_same_hash(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        run_python(ROOT / "cmake/make_wheel.py", Path(tickwork.__file__).parent, folder)
        site = folder / "site"
        run_python("-m", "pip", "install", "--no-index", "--no-deps", "--target", site, *folder.glob("*manylinux*.whl"))
        [module] = site.glob("tickwork/_core*.so")
        outside = [line for line in run("ldd", module).splitlines() if "=>" in line and str(site) not in line]
        self.assertEqual([line for line in outside if not re.search(SYSTEM_LIBRARIES, line)], [])
        self.assertTrue((site / "tickwork/py.typed").exists())
        self.assertTrue(any(site.glob("*.dist-info/licenses/libassimp*.txt")))

        world = tickwork.World(tickwork.Project(RACE))
        world.step(60)
        program = (f"import sys; sys.path.insert(0, {str(site)!r}); import tickwork; "
                   f"world = tickwork.World(tickwork.Project({str(RACE)!r})); world.step(60); print(world.hash())")
        self.assertEqual(int(run(sys.executable, "-I", "-c", program)), world.hash())
