"""The decoder follows docs/protocol.md, so these tests hold the server to that page."""

import re
from pathlib import Path

import numpy as np
from serving import PATIENCE_SECONDS, POND, ServedTest

REFERENCE = Path(__file__).parents[2] / "docs/reference.md"
# What float32 adds to the rounding, as a share of the value.
FLOAT_ERROR = 3e-7


def tank(size):
    fill = {"min": [0] * len(size), "max": [side / 2 for side in size]}
    objects = {"water": {"type": "fill", "box": fill, "dye": [0.2, 0.5, 3]}}
    return {"kind": "liquid", "size": size, "spacing": 0.05, "objects": objects}


def flock(size, behavior, count=300):
    return {"kind": "swarm", "size": size, "behavior": behavior, "count": count}


PIPE = {
    "kind": "pipes",
    "size": [2, 1],
    "cells": [48, 24],
    "objects": {
        "main": {"type": "pipe", "line": {"points": [[0.2, 0.3], [1.8, 0.7]], "width": 0.25}},
        "in": {
            "type": "inlet",
            "circle": {"center": [0.2, 0.3], "radius": 0.1},
            "pressure": 90000,
            "dye": [1, 0, 0.5],
        },
        "out": {"type": "outlet", "circle": {"center": [1.8, 0.7], "radius": 0.1}},
    },
}


def fields_of(kind):
    table = REFERENCE.read_text(encoding="utf-8").partition("\n## Fields")[2]
    return re.findall(rf"^\| `{kind}` \| `(\w+)` \|", table, re.MULTILINE)


class PlainFrames(ServedTest):
    def assert_within_scale(self, snapshot, name, exact):
        decoded = snapshot[name]
        self.assertEqual((decoded.shape, decoded.dtype), (exact.shape, exact.dtype))
        allowed = snapshot.scales[name] / 2 + FLOAT_ERROR * np.abs(exact).max(initial=0)
        np.testing.assert_allclose(decoded, exact, rtol=0, atol=0 if name == "id" else allowed)

    def check_every_field(self, scene):
        world = self.client.create("world", scene, paused=True, replace=True)
        fields = fields_of(scene["kind"])
        self.assertGreater(len(fields), 4)
        with world.frames(*fields, timeout=PATIENCE_SECONDS) as frames:
            for tick in (0, 12):
                if tick:
                    world.step(tick)
                snapshot = next(each for each in frames if each.tick == tick)
                for name in fields:
                    with self.subTest(field=name, tick=tick, size=scene["size"]):
                        self.assert_within_scale(snapshot, name, world.field(name))
        return snapshot

    def test_a_grid(self):
        snapshot = self.check_every_field(POND)
        self.assertEqual(snapshot["dye"].shape, (32, 64, 3))
        np.testing.assert_allclose(snapshot["dye"][8, 16], [2, 0.5, 0], atol=0.01)

    def test_a_liquid(self):
        for size in ([1, 0.8], [0.6, 0.5, 0.4]):
            snapshot = self.check_every_field(tank(size))
            self.assertGreater(len(snapshot["id"]), 50)
            self.assertLessEqual(snapshot.scales["position"], 0.05 / 32)

    def test_a_liquid_without_particles(self):
        snapshot = self.check_every_field({**tank([1, 1]), "objects": {}})
        self.assertEqual(snapshot["position"].shape, (0, 2))

    def test_a_liquid_too_long_for_sixteen_bits(self):
        water = {"type": "fill", "box": {"min": [119, 0], "max": [120, 0.2]}}
        scene = {**tank([120, 0.4]), "capacity": 200, "objects": {"water": water}}
        snapshot = self.check_every_field(scene)
        self.assertGreater(snapshot["position"].max() / snapshot.scales["position"], 2**16)

    def test_a_pipe_world(self):
        self.assertGreater(self.check_every_field(PIPE)["pressure"].max(), 80000)

    def test_a_swarm(self):
        for size, behavior in (([2, 1], "particles"), ([2, 1, 1], "boids")):
            snapshot = self.check_every_field(flock(size, behavior))
            self.assertEqual(snapshot["position"].shape, (300, len(size)))

    def test_a_large_swarm_sends_its_lowest_ids(self):
        world = self.client.create("world", flock([2, 1], "particles", 70000), paused=True)
        world.step()
        snapshot = next(world.frames("id", "position", timeout=PATIENCE_SECONDS))
        for name in snapshot.fields:
            self.assert_within_scale(snapshot, name, world.field(name, first=65536))

    def test_a_running_world_gives_whole_ticks_in_order(self):
        world = self.client.create("pond", POND)
        with world.frames("dye", "velocity", timeout=PATIENCE_SECONDS) as frames:
            snapshots = [next(frames) for _ in range(30)]
        ticks = [snapshot.tick for snapshot in snapshots]
        self.assertEqual(ticks, sorted(set(ticks)))
        self.assertEqual(list(snapshots[-1].fields), ["dye", "velocity"])

    def test_an_unknown_field_is_refused_at_once(self):
        self.assert_fails("invalid_argument", "velocity", self.pond().frames, "velocty")
