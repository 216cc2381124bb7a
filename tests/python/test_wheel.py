import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from serving import BINARY, ServedTest

PROJECT = Path(__file__).parents[2] / "clients/python"
PROGRAM = """
import sys, sluice
assert sluice.__file__.startswith(sys.prefix), sluice.__file__
world = sluice.connect(sys.argv[1], sys.argv[2]).world("first")
print(next(world.frames("dye"))["dye"].shape)
"""


class Wheel(ServedTest):
    def run_here(self, *command):
        done = subprocess.run(command, cwd=self.folder, env={}, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_it_builds_installs_and_works_without_a_network(self):
        shutil.copytree(PROJECT, self.folder / "project", ignore=shutil.ignore_patterns("build"))
        self.run_here(sys.executable, *"-m build --wheel --no-isolation -o dist project".split())
        (wheel,) = (self.folder / "dist").iterdir()
        version = self.run_here(BINARY, "--version").split()[1]
        self.assertEqual(wheel.name, f"sluice_client-{version}-py3-none-any.whl")
        with zipfile.ZipFile(wheel) as archive:
            self.assertIn("sluice/py.typed", archive.namelist())

        self.run_here(sys.executable, *"-m venv --system-site-packages --without-pip env".split())
        python = self.folder / "env/bin/python"
        self.run_here(python, "-m", "pip", "install", "--no-index", "--no-cache-dir", wheel)
        shape = self.run_here(python, "-c", PROGRAM, self.server.url, self.token)
        self.assertEqual(shape, "(16, 16, 3)\n")
