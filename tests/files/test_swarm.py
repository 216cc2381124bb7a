"""A swarm's files, which are of both particles and cells."""

import json

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from program import ProgramTest

OF_INDIVIDUALS = ("id", "position", "velocity", "age", "phase", "neighbors")


class Swarm(ProgramTest):
    def run_swarm(self, scene, arguments, status=0):
        document = {"kind": "swarm", "size": [2, 1], "count": 500, "cells": [600, 8], **scene}
        (self.folder / "tank.json").write_text(json.dumps(document))
        return self.sluice(arguments, status)

    def names(self, pattern):
        return {path.stem for path in self.out.glob(pattern)}

    def test_each_field_has_the_vtk_format_that_suits_it(self):
        self.run_swarm({}, "--ticks 2 --every 1")
        self.assertEqual(self.names("*.vti"), {"density_map", "density_map_000000"})
        self.assertEqual(self.names("*[a-z].vtp"), set(OF_INDIVIDUALS))
        self.assertIn("density_map_000000.vti", (self.out / "density_map.pvd").read_text())
        self.assertIn("age_000000.vtp", (self.out / "age.pvd").read_text())
        self.run_swarm({}, "--ticks 2 --every 1 --formats vti")
        self.assertEqual(self.names("*.pvd"), {"density_map"})

    def test_a_named_field_or_format_that_would_go_unwritten_is_refused(self):
        stderr = self.run_swarm({}, "--ticks 1 --fields age,density_map --formats vti", 2)
        self.assertIn("on particles is vtp", stderr)
        stderr = self.run_swarm({}, "--ticks 1 --fields density_map --formats npy,vtp", 2)
        self.assertIn("on a grid is vti", stderr)

    def test_the_map_is_the_individuals_blurred(self):
        for behavior in ("particles", "boids"):
            for size in ([2, 1], [2, 1, 1]):
                with self.subTest(behavior, size=size):
                    scene = {"behavior": behavior, "size": size}
                    self.run_swarm(scene, "--ticks 5 --every 0.01 --formats npy,csv")
                    self.check_map(len(size))

    def check_map(self, dimensions):
        assert_array_equal(np.load(self.out / "id.npy"), np.arange(500))
        places = np.load(self.out / "position.npy")
        self.assertEqual(places.shape, (500, dimensions))
        table = np.loadtxt(self.out / "phase.csv", "f4", delimiter=",", skiprows=1)
        assert_array_equal(table, np.column_stack([places, np.load(self.out / "phase.npy")]))

        counts = np.histogram2d(places[:, 1], places[:, 0], (8, 600), [[0, 1], [0, 2]])[0]
        blurred = np.pad(counts, 2, "symmetric")
        for axis in (0, 1):
            blurred = np.apply_along_axis(np.convolve, axis, blurred, [1, 4, 6, 4, 1], "valid") / 16
        ink = np.load(self.out / "density_map.npy").sum(axis=2)
        assert_allclose(ink.mean(), 0.25, rtol=1e-5)
        assert_allclose(ink, blurred * 0.25 / counts.mean(), atol=1e-5)
