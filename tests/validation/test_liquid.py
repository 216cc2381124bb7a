import unittest

from tools.validation import liquid_cases, running


class Liquid(unittest.TestCase):
    def test_a_pool_comes_to_rest_under_its_own_weight(self):
        for dimensions, compression in ((2, 0.01), (2, 0.03), (3, 0.01), (3, 0.03)):
            with self.subTest(dimensions=dimensions, compression=compression):
                pool = liquid_cases.pool(dimensions, compression)
                self.assertLess(pool.speed, 0.02)
                self.assertAlmostEqual(pool.floor_pressure, 1, delta=0.05)
                self.assertLess(pool.compression, compression)

    def test_a_dam_breaks_as_martin_and_moyce_found(self):
        leads = liquid_cases.leads(liquid_cases.dam())
        self.assertGreater(leads.min(), -0.08)
        self.assertLess(leads.max(), 0.20)

    def test_a_box_floats_by_its_density(self):
        for dimensions, allowed in ((2, 0.03), (3, 0.05)):
            for density in (250, 500, 750):
                with self.subTest(dimensions=dimensions, density=density):
                    raft = liquid_cases.raft(dimensions, density)
                    self.assertAlmostEqual(raft.under_water, density / 1000, delta=allowed)

    def test_a_heavy_box_sinks(self):
        for dimensions in (2, 3):
            raft = liquid_cases.raft(dimensions, 2000)
            self.assertGreater(raft.under_water, 1.5)
            self.assertLess(raft.above_floor, 0.2)

    def test_a_held_box_feels_the_weight_of_what_it_displaces(self):
        for dimensions in (2, 3):
            self.assertAlmostEqual(liquid_cases.held(dimensions), 1, delta=0.05)

    def test_a_sloshing_fill_and_drain_enters_once_and_exits_once(self):
        events = running.run("lock", 12).summary["events"]
        self.assertEqual([event["edge"] for event in events], ["enter", "exit"])
