import asyncio
import json
import pickle
import subprocess
import unittest

import numpy as np
import pandas
import PIL.Image
import sluice
from serving import BINARY, PATIENCE_SECONDS, POND, ServedTest

WALLED = """\
# Café
kind: grid
size: [2, 1]
cells: [32, 16]
params: {viscosity: 1e-3}
objects:
  image: {type: obstacle, image: &wall art/left half.png}
  twin: {type: obstacle, image: *wall, mesh: null}
"""


class Listings(unittest.TestCase):
    def test_a_world_that_has_lost_its_node_is_listed(self):
        lost = {"name": "pond", "kind": "grid", "viewers": 0, "players": [], "available": False}
        listing = sluice.Listing.read(lost)
        self.assertEqual((listing.name, listing.tick, listing.available), ("pond", None, False))


class Scenes(ServedTest):
    def setUp(self):
        super().setUp()
        self.image = self.folder / "art/left half.png"
        self.image.parent.mkdir()
        PIL.Image.fromarray(np.tile(np.repeat(np.uint8([255, 0]), 16), (16, 1))).save(self.image)

    def assert_is_walled(self, scene):
        world = self.client.create("walled", scene, paused=True, replace=True)
        world.step()
        solid = world.field("solid")
        self.assertEqual((solid[:, :15].min(), solid[:, 17:].max()), (1, 0))

    def test_worlds_are_made_listed_and_deleted(self):
        self.client.create("of-dict", POND, paused=True)
        self.client.create("of-line", "{kind: swarm, size: [1, 1], count: 10}")
        self.client.create("of-text", "kind: liquid\nsize: [1, 1]\nspacing: 0.1", ttl=3600)
        self.client.create("built-in", "plant", paused=True)
        self.client.world("first").delete()
        self.assertEqual(
            {world.name: (world.kind, world.paused) for world in self.client.worlds()},
            {
                "of-dict": ("grid", True),
                "of-line": ("swarm", False),
                "of-text": ("liquid", False),
                "built-in": ("pipes", True),
            },
        )
        self.assert_fails("not_found", "first", self.client.world, "first")
        self.assert_fails("conflict", "of-dict", self.client.create, "of-dict", POND)
        self.assertRaisesRegex(ValueError, "a name is", self.client.create, "x/../y", POND)

    def test_a_file_brings_its_images_however_it_was_saved(self):
        path = self.folder / "walled.yaml"
        for encoding, newline in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")):
            with self.subTest(encoding):
                path.write_bytes(WALLED.replace("\n", newline).encode(encoding))
                self.assert_is_walled(str(path))

    def test_json_and_dicts_bring_their_images(self):
        def walled(image):
            return {**POND, "objects": {"wall": {"type": "obstacle", "image": image}}}

        path = self.folder / "walled.json"
        path.write_text(json.dumps(walled("art/left half.png"), indent="\t"))
        self.assert_is_walled(path)
        self.assert_is_walled(walled(self.image))

    def test_a_fault_in_a_file_is_told_with_its_place(self):
        path = self.folder / "walled.yaml"
        path.write_text(WALLED + "tick_rat: 30\n", encoding="utf-8")
        create = self.client.create
        self.assert_fails("invalid_argument", r"walled\.yaml:9:1: .*tick_rate", create, "w", path)
        path.write_text('kind: grid\nsize: "2\n')
        self.assert_fails("invalid_argument", r"walled\.yaml:\d+:\d+: ", create, "w", path)
        path.write_text(WALLED.replace("left", "right"), encoding="utf-8")
        self.assertRaisesRegex(FileNotFoundError, "right half.png", create, "w", path)

    def test_a_scene_that_is_too_large_gets_the_servers_reason(self):
        text = "kind: grid\n" + "#" * 20_000_000
        self.assert_fails("too_large", "4194304|4 MiB", self.client.create, "large", text)


class Commands(ServedTest):
    def test_they_take_numpy_values_and_give_arrays(self):
        world = self.pond()
        self.assertEqual(world.valve("tap", np.float32(0)).tick, 1)
        world.dye(np.array([0, 0, 3]), at=(1, 0.75), radius=0.2)
        self.assertEqual(world.step(np.int64(2)).tick, 2)
        values = world.sample(np.array([[1, 0.75], [1.5, 0.5]]), measure="dye.b").values
        np.testing.assert_allclose(values, [3, np.nan], rtol=0.05)

    def test_a_failure_has_the_servers_code_message_and_path(self):
        error = self.assert_fails("invalid_argument", "0 to 1", self.pond().valve, "tap", 2)
        copy = pickle.loads(pickle.dumps(error))
        self.assertEqual((copy.path, str(copy)), ("opening", f"{error.message} (invalid_argument)"))

    def test_a_key_makes_a_retry_apply_once(self):
        world = self.pond()
        world.valve("tap", 0)
        for _ in range(2):
            self.assertEqual(world.dye([1, 0, 0], [1, 0.5], radius=0.3, key="once").tick, 1)
            world.step()
        self.assertAlmostEqual(world.field("dye").max(), 1, delta=0.02)

    def test_a_batch_is_all_or_none(self):
        world = self.pond()

        def shut_and(name):
            with world.batch() as batch:
                batch.valve("tap", 0)
                batch.remove(name)
            return batch

        self.assertEqual(self.assert_fails("not_found", "stone", shut_and, "stone").index, 1)
        self.assertRaises(TypeError, shut_and, object())
        self.assertEqual(world.state().scene["objects"]["tap"].get("opening", 1), 1)
        batch = shut_and("rock")
        self.assertEqual([reply.tick for reply in batch.replies], [1, 1])
        self.assertNotIn("rock", world.state().scene["objects"])
        self.assertRaisesRegex(ValueError, "with", batch.pause)

    def test_a_batch_keeps_an_array_as_it_was_given(self):
        world = self.pond()
        world.step()
        points = np.array([[0.5, 0.25]])
        with world.batch() as batch:
            batch.sample(points)
            points[0] = [1, 0.9]
            batch.sample(points)
        np.testing.assert_allclose([reply.values[0] for reply in batch.replies], [2.5, 0], atol=0.1)

    def test_time_travel_comes_back_to_the_same_state(self):
        world = self.pond()
        world.step(5)
        world.save("early")
        early = world.state()
        world.step(5)
        world.fork("later")
        self.assertEqual(world.load("early").tick, 5)
        self.assertEqual(world.state().hash, early.hash)
        self.assertEqual(self.client.world("later").state().tick, 10)

    def test_the_checkpoint_and_the_journal_replay_to_the_same_state(self):
        world = self.pond()
        world.force([1, 0.5], velocity=[0, 1])
        world.step(5)
        (self.folder / "base").write_bytes(world.checkpoint())
        (self.folder / "since").write_bytes(world.journal())
        replay = [BINARY, *"run --from base --commands since --ticks 5 --backend cpu".split()]
        printed = subprocess.run(replay, cwd=self.folder, env={}, capture_output=True).stdout
        self.assertEqual(json.loads(printed)["hash"], world.state().hash)

    def test_history_is_ready_for_pandas(self):
        world = self.pond()
        self.assertEqual(len(pandas.DataFrame(world.history())), 0)
        world.step(10)
        table = pandas.DataFrame(world.history(first_tick=3)).set_index("tick")
        self.assertEqual(list(table.index), list(range(3, 11)))
        self.assertEqual(set(table.columns), {"time", "ink", "buried", "dial"})
        self.assertEqual((table.time[10], table.ink[10]), (0.2, world.state().probes["ink"]))
        self.assertTrue(table.buried.isna().all())
        self.assertEqual(list(world.history(last_tick=2)["tick"]), [1, 2])

    def test_it_works_inside_a_running_event_loop(self):
        async def cell():
            world = self.pond()
            world.step(3)
            return next(world.frames("dye", timeout=PATIENCE_SECONDS))

        snapshot = asyncio.run(cell())
        self.assertIsInstance(snapshot, sluice.Snapshot)
        self.assertEqual(snapshot.tick, 3)
