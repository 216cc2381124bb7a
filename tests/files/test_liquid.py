"""A liquid's files, as the libraries that people read them with see them."""

import json
from xml.etree import ElementTree

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

from program import ProgramTest

FIELDS = {"id", "position", "velocity", "density", "pressure", "neighbors", "dye", "boundary"}
RED, BLUE, EMPTY = (255, 0, 0), (0, 0, 255), (128, 128, 128)


def fill(low, high, dye):
    return {"type": "fill", "box": {"min": low, "max": high}, "dye": dye}


FLAT = {"size": [1, 0.5], "objects": {"red": fill([0, 0], [0.5, 0.2], [1, 0, 0])}}
# Seen from the front, the red block hides the left half of the blue one.
DEEP = {
    "size": [1, 0.5, 0.4],
    "objects": {
        "near": fill([0, 0, 0.2], [0.5, 0.2, 0.4], [1, 0, 0]),
        "rear": fill([0, 0, 0], [1, 0.2, 0.2], [0, 0, 1]),
    },
}


class Particles(ProgramTest):
    def run_liquid(self, scene, arguments, status=0):
        document = {"kind": "liquid", "spacing": 0.05, "tick_rate": 50, **scene}
        (self.folder / "tank.json").write_text(json.dumps(document))
        return self.sluice(arguments, status)

    def read_vtp(self, name):
        errors = []
        reader = vtkXMLPolyDataReader()
        reader.AddObserver("ErrorEvent", lambda *event: errors.append(event))
        reader.SetFileName(str(self.out / name))
        reader.Update()
        self.assertEqual(errors, [])
        return reader.GetOutput()

    def assert_padded(self, found, expected):
        found, expected = (array.reshape(len(expected), -1) for array in (found, expected))
        assert_array_equal(found[:, : expected.shape[1]], expected)
        assert_array_equal(found[:, expected.shape[1]:], 0)

    def test_every_format_has_the_same_particles(self):
        for scene, count in ((FLAT, 40), (DEEP, 480)):
            self.run_liquid(scene, "--ticks 2 --formats npy,vtp,csv")
            arrays = {path.stem: np.load(path) for path in self.out.glob("*.npy")}
            self.assertEqual(set(arrays), FIELDS)
            self.assertEqual(arrays["velocity"].shape, (count, len(scene["size"])))
            assert_array_equal(arrays["id"], np.arange(count))
            for name, array in arrays.items():
                with self.subTest(name, size=scene["size"]):
                    places = arrays["boundary" if name == "boundary" else "position"]
                    cloud = self.read_vtp(f"{name}.vtp")
                    self.assert_padded(vtk_to_numpy(cloud.GetPoints().GetData()), places)
                    self.assert_padded(vtk_to_numpy(cloud.GetPointData().GetArray(name)), array)
                    cells = vtk_to_numpy(cloud.GetVerts().GetData()).reshape(-1, 2)
                    assert_array_equal(cells, [[1, i] for i in range(len(places))])
                    table = np.loadtxt(self.out / f"{name}.csv", "f4", delimiter=",", skiprows=1)
                    assert_array_equal(table, np.column_stack([places, array]))
        self.assertRegex((self.out / "pressure.csv").read_text(), "^x,y,z,pressure\n")

    def test_a_picture_shows_the_nearest_particle(self):
        for scene, right in ((FLAT, EMPTY), (DEEP, BLUE)):
            self.run_liquid(scene, "--ticks 0 --fields dye")
            with Image.open(self.out / "dye.png") as picture:
                self.assertEqual(picture.size, (512, 256))
                pixels = np.asarray(picture)
            self.assertTrue((pixels[160:, :250] == RED).all())
            self.assertTrue((pixels[160:, 270:] == right).all())
            self.assertTrue((pixels[:140] == EMPTY).all())

    def test_a_number_is_pictured_from_its_least_to_its_greatest(self):
        self.run_liquid(FLAT, "--ticks 5 --fields density")
        density = np.load(self.out / "density.npy")
        with Image.open(self.out / "density.png") as picture:
            span = [float(end) for end in picture.text["Range"].split()]
            self.assertGreater(len(picture.getcolors()), 3)
        assert_allclose(span, [density.min(), density.max()], rtol=1e-6)

    def test_a_series_may_start_with_an_empty_tank(self):
        pour = {"tick": 2, "op": "pour", "at": [0.5, 0.25, 0.2], "radius": 0.1}
        (self.folder / "do.jsonl").write_text(json.dumps(pour))
        self.run_liquid({"size": DEEP["size"]}, "--ticks 2 --every 0.02 --commands do.jsonl")
        self.assertEqual(np.load(self.out / "position_000000.npy").shape, (0, 3))
        members = ElementTree.parse(self.out / "velocity.pvd").findall("Collection/DataSet")
        clouds = [self.read_vtp(member.get("file")) for member in members]
        self.assertEqual([cloud.GetNumberOfPoints() for cloud in clouds], [0, 0, 32])
        self.assertEqual(clouds[2].GetFieldData().GetArray("TimeValue").GetValue(0), 0.04)

    def test_what_does_not_suit_the_world_is_refused_before_it_runs(self):
        self.assertIn("on particles is vtp", self.run_liquid(FLAT, "--ticks 1 --formats vti", 2))
        (self.folder / "do.jsonl").write_text('{"tick": 9, "op": "pour", "at": [0.5, 0.25]}')
        stderr = self.run_liquid(DEEP, "--ticks 1 --commands do.jsonl", 2)
        self.assertRegex(stderr, r"do.jsonl:1:\d+: at: must be a list of 3 .* this world is 3D")
