import contextlib
import doctest
import re
import tempfile
import unittest
from pathlib import Path
from typing import Any

from support import ROOT


class Manual(unittest.TestCase):
    def test_its_code_runs_and_prints_what_it_shows(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "examples").symlink_to(ROOT / "examples")
        self.enterContext(contextlib.chdir(folder))
        names: dict[str, Any] = {}
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        for language, code in re.findall(r"```(python|pycon)\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S):
            if language == "python":
                exec(code, names)
            else:
                session = doctest.DocTestParser().get_doctest(code, names, "python.md", None, None)
                runner.run(session, clear_globs=False)
                names = session.globs
        failed, attempted = runner.summarize()
        self.assertEqual(failed, 0)
        self.assertGreater(attempted, 20)
