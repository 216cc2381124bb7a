import unittest

import numpy as np

from tools.validation import cases


class TenMinutesOfTheHardestInput(unittest.TestCase):
    def assert_finite(self, settings):
        result = cases.storm(settings)
        self.assertEqual(result.summary["time"], 600)
        self.assertNotIn("stopped", result.summary)
        self.assertEqual(len(result.fields), 6)
        for name, values in {**result.fields, **result.probes}.items():
            self.assertTrue(np.isfinite(values).all(), name)

    def test_a_thin_fluid_stays_finite(self):
        self.assert_finite([])

    def test_the_thickest_fluid_stays_finite(self):
        self.assert_finite(["params.viscosity=1e6", "params.dye_diffusion=1e6", "edges.right=open"])
