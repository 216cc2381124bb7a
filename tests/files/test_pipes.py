"""A solved flow, written as a flow map and painted into another world."""

import json

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from program import ProgramTest

BEND = {"type": "pipe", "line": {"points": [[0, 0.8], [1, 0.8], [1.5, 0.1]], "width": 0.15}}
PLANT = {"kind": "pipes", "size": [2, 1], "cells": [128, 64], "objects": {"bend": BEND}}
ENDS = {
    "in": {"type": "inlet", "pressure": 2000, "box": {"min": [0, 0.6], "max": [0.1, 1]}},
    "out": {"type": "outlet", "box": {"min": [1.2, 0], "max": [1.8, 0.15]}},
}


class FlowMap(ProgramTest):
    def flow_of(self, scene):
        (self.folder / "tank.json").write_text(json.dumps(scene))
        self.sluice("--ticks 1 --formats npy,png")
        return np.load(self.out / "velocity.npy")

    def setUp(self):
        super().setUp()
        self.solved = self.flow_of({**PLANT, "objects": {"bend": BEND, **ENDS}})
        (self.out / "flow_map.png").rename(self.folder / "flow.png")
        self.picture = Image.open(self.folder / "flow.png")
        self.addCleanup(self.picture.close)
        self.speed = float(self.picture.info["Range"].split()[1])

    def test_an_engine_reads_it_as_twice_the_colour_less_one(self):
        self.assertFalse({"srgb", "gamma"} & set(self.picture.info))
        pixels = np.asarray(self.picture)[::-1]
        assert_array_equal(pixels[0, 0], [128, 128, 255])
        assert_allclose(pixels[..., :2] / 255 * 2 - 1, self.solved / self.speed, atol=1 / 127)

    def test_painted_back_it_gives_the_flow_that_was_solved(self):
        painted = self.flow_of({**PLANT, "flow_map": "flow.png", "params": {"speed": self.speed}})
        error = np.linalg.norm(painted - self.solved, axis=2)
        speed = np.linalg.norm(self.solved, axis=2)
        is_moving = speed > 0.1 * self.speed
        self.assertGreater(is_moving.sum(), 1000)
        self.assertLess(np.mean(error[is_moving] / speed[is_moving]), 0.03)
