"""The binary that SLUICE_BINARY names, serving on loopback, and small scenes for it."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import sluice

BINARY = str(Path(os.environ.get("SLUICE_BINARY", "build/sluice")).resolve())
SECRET = "a secret for tests that is long enough"
PATIENCE_SECONDS = 60

# Each turn of the dial past 0.5 is an event. The probe `buried` has nothing to measure.
POND = {
    "kind": "grid",
    "size": [2, 1],
    "cells": [32, 16],
    "dye_cells": [64, 32],
    "tick_rate": 50,
    "objects": {
        "tap": {
            "type": "emitter",
            "circle": {"center": [0.5, 0.25], "radius": 0.15},
            "dye": [2, 0.5, 0],
            "velocity": [1, 0.2],
        },
        "rock": {"type": "obstacle", "circle": {"center": [1.5, 0.5], "radius": 0.25}},
        "ink": {"type": "probe", "point": [0.5, 0.25], "measure": "ink"},
        "buried": {"type": "probe", "point": [1.5, 0.5], "measure": "ink"},
        "dial": {"type": "probe", "input": 0},
        "high": {"type": "trigger", "probe": "dial", "above": 0.5},
    },
}


class Server:
    def __init__(self, folder, flags):
        self.folder = folder
        self.flags = flags
        self.address = "127.0.0.1:0"
        self.process = None

    def start(self):
        """A second start is on the same port and data."""
        scene = self.folder / "first.yaml"
        scene.write_text("{kind: grid, size: [1, 1], cells: [16, 16], idle: pause}")
        command = [BINARY, "serve", str(scene), "--backend", "cpu", "--threads", "1"]
        command += ["--listen", self.address, "--data", str(self.folder / "data"), *self.flags]
        self.process = subprocess.Popen(
            command,
            env={"SLUICE_SECRET": SECRET},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.url = self.process.stdout.readline().partition("Serving at ")[2].strip("/\n")
        self.address = self.url.partition("://")[2]
        assert self.address, "the server did not start"

    def stop(self, *, abruptly=False):
        with self.process:
            if abruptly:
                self.process.kill()
            else:
                self.process.terminate()


class ServedTest(unittest.TestCase):
    """Each test has a server, and an admin's client of it."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="sluice-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.token = sluice.sign_token(SECRET, "admin")
        self.server = self.serve()
        self.client = sluice.connect(self.server.url, self.token)

    def serve(self, *flags):
        server = Server(Path(tempfile.mkdtemp(dir=self.folder)), flags)
        server.start()
        self.addCleanup(server.stop)
        return server

    def connect_as(self, role, **claims):
        return sluice.connect(self.server.url, sluice.sign_token(SECRET, role, **claims))

    def pond(self):
        return self.client.create("pond", POND, paused=True)

    def assert_fails(self, code, words, function, *arguments, **options):
        with self.assertRaises(sluice.Error) as caught:
            function(*arguments, **options)
        self.assertEqual(caught.exception.code, code, caught.exception)
        self.assertRegex(caught.exception.message, words)
        return caught.exception


def turn_dial(world, turns):
    """Makes an event with each turn, and waits until it is on disk."""
    with world.events(timeout=PATIENCE_SECONDS) as events:
        for _ in range(turns):
            is_high = world.state().triggers["high"]
            world.set("dial", values={"input": 0 if is_high else 1})
            tick = world.step().tick
            next(event for event in events if event.tick == tick)
