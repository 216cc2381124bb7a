import unittest

import numpy as np

from tools.validation import cases


class PublishedCases(unittest.TestCase):
    def test_the_cavity_matches_ghia_at_re_100(self):
        for profile in cases.cavity(100):
            self.assertLess(profile.error, 0.015)

    def test_the_cavity_matches_ghia_at_re_1000(self):
        for profile in cases.cavity(1000):
            self.assertLess(profile.error, 0.025)

    def test_the_cylinder_sheds_as_schaefer_and_turek_found(self):
        wake = cases.cylinder()
        self.assertAlmostEqual(wake.strouhal, cases.CYLINDER_STROUHAL, delta=0.01)
        self.assertAlmostEqual(wake.drag.max() / cases.CYLINDER_PEAK_DRAG, 1, delta=0.05)
        self.assertAlmostEqual(wake.lift.max() / cases.CYLINDER_PEAK_LIFT, 1, delta=0.05)

    def test_flow_between_plates_is_a_parabola(self):
        profile, gradient = cases.plates()
        self.assertLess(profile.error, 0.01)
        self.assertAlmostEqual(gradient, 1, delta=0.01)

    def test_every_section_of_a_channel_passes_the_inflow(self):
        flux, speed = cases.channel()
        self.assertLess(flux.error, 0.01)
        self.assertTrue(np.greater(speed, 2).any())
