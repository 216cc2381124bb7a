"""Runs the binary that SLUICE_BINARY names, in a folder that goes away with the test."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BINARY = str(Path(os.environ.get("SLUICE_BINARY", "build/sluice")).resolve())
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("SLUICE_")}
PATIENCE_SECONDS = 60

# Its cells are not square, its dye is finer than its flow, and the tap is off both centre lines.
SIZE = (2.0, 1.5)
TAP = (0.5, 1.1)
SCENE = {
    "kind": "grid",
    "size": SIZE,
    "cells": [20, 12],
    "dye_cells": [40, 36],
    "tick_rate": 50,
    "objects": {
        "tap": {
            "type": "emitter",
            "circle": {"center": TAP, "radius": 0.2},
            "dye": [2, 0.2, 0],
            "velocity": [0.5, 0],
        },
        "ink": {"type": "probe", "point": TAP, "measure": "ink"},
    },
}


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="sluice-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.out = self.folder / "out"
        (self.folder / "tank.json").write_text(json.dumps(SCENE))

    def start(self, arguments, **options):
        """Starts `sluice run` on the scene, writing to `self.out`."""
        command = [BINARY, "run", "tank.json", "--backend", "cpu", "--threads", "1", "--out", "out"]
        process = subprocess.Popen(
            command + arguments.split(),
            cwd=self.folder,
            env={**ENVIRONMENT, "TERM": "xterm"},
            text=True,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def sluice(self, arguments, status=0, **options):
        """Runs it to the end, and returns its stderr."""
        process = self.start(arguments, **options)
        _, stderr = process.communicate(timeout=PATIENCE_SECONDS)
        self.assertEqual(process.returncode, status, stderr)
        self.assertNotRegex(stderr, "Sanitizer|runtime error")
        return stderr
