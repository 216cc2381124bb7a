"""Each format, as the library that people read it with sees it."""

import csv
from xml.etree import ElementTree

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import reference
from vtkmodules.vtkIOXML import vtkXMLImageDataReader

from program import SIZE, TAP, ProgramTest


def read_vti(path):
    reader = vtkXMLImageDataReader()
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutput()


def time_of(image):
    return image.GetFieldData().GetArray("TimeValue").GetValue(0)


def by_cell(array):
    return array.reshape(array.shape[0] * array.shape[1], -1)


def to_oklab(pixels):
    coded = np.asarray(pixels) / 255
    light = np.where(coded <= 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)
    cones = [[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]]
    axes = [[0.21045, 0.79362, -0.00407], [1.97800, -2.42859, 0.45059], [0.0259, 0.78277, -0.80868]]
    return np.cbrt(light @ np.transpose(cones)) @ np.transpose(axes)


class Fields(ProgramTest):
    def setUp(self):
        super().setUp()
        self.sluice("--ticks 5 --formats npy,png,vti,csv")
        self.arrays = {path.stem: np.load(path) for path in self.out.glob("*.npy")}
        self.assertLessEqual({"dye", "velocity"}, set(self.arrays))

    def picture(self, name):
        picture = Image.open(self.out / f"{name}.png")
        self.addCleanup(picture.close)
        return picture

    def test_arrays_have_row_zero_at_the_bottom(self):
        dye, velocity = self.arrays["dye"], self.arrays["velocity"]
        self.assertEqual((dye.shape, velocity.shape), ((36, 40, 3), (12, 20, 2)))
        self.assertEqual(dye.dtype, np.float32)
        assert_allclose(dye[26, 10], [2, 0.2, 0], atol=0.02)
        assert_allclose(dye[35 - 26, 10], 0, atol=1e-6)
        self.assertGreater(velocity[8, 5, 0], 0.2)

    def test_vtk_spans_the_world_with_the_same_values(self):
        for name, array in self.arrays.items():
            with self.subTest(name):
                image = read_vti(self.out / f"{name}.vti")
                rows, columns = array.shape[:2]
                self.assertEqual(image.GetDimensions(), (columns + 1, rows + 1, 1))
                assert_allclose(image.GetSpacing()[:2], [SIZE[0] / columns, SIZE[1] / rows])
                assert_allclose(image.GetBounds(), [0, SIZE[0], 0, SIZE[1], 0, 0])
                self.assertEqual(time_of(image), 0.1)
                values = vtk_to_numpy(image.GetCellData().GetArray(name))
                values, expected = values.reshape(rows * columns, -1), by_cell(array)
                assert_array_equal(values[:, : expected.shape[1]], expected)
                assert_array_equal(values[:, expected.shape[1]:], 0)
                ElementTree.parse(self.out / f"{name}.vti")

    def test_vtk_finds_the_tap_where_the_scene_put_it(self):
        dye, flow = (read_vti(self.out / f"{name}.vti") for name in ("dye", "velocity"))

        def cell_at_tap(image):
            return image.FindCell((*TAP, 0), None, 0, 1e-9, reference(0), [0.0] * 3, [0.0] * 8)

        colour = dye.GetCellData().GetScalars().GetTuple3(cell_at_tap(dye))
        assert_allclose(colour, [2, 0.2, 0], atol=0.02)
        self.assertGreater(flow.GetCellData().GetVectors().GetTuple3(cell_at_tap(flow))[0], 0.2)

    def test_a_table_has_the_centres_in_metres_and_every_bit(self):
        for name, array in self.arrays.items():
            with self.subTest(name):
                table = np.loadtxt(self.out / f"{name}.csv", delimiter=",", skiprows=1)
                y, x = (np.indices(array.shape[:2]) + 0.5).reshape(2, -1)
                assert_allclose(table[:, 0], x * SIZE[0] / array.shape[1], rtol=1e-8)
                assert_allclose(table[:, 1], y * SIZE[1] / array.shape[0], rtol=1e-8)
                assert_array_equal(table[:, 2:].astype(np.float32), by_cell(array))
        self.assertRegex((self.out / "dye.csv").read_text(), "^x,y,dye.r,dye.g,dye.b\n")
        self.assertRegex((self.out / "velocity.csv").read_text(), "^x,y,velocity.x,velocity.y\n")

    def test_a_picture_has_a_pixel_of_each_cells_shape(self):
        for name, array in self.arrays.items():
            with self.subTest(name):
                picture = self.picture(name)
                rows, columns = array.shape[:2]
                self.assertEqual(picture.size, (columns, rows))
                across, down = picture.info["aspect"]
                assert_allclose(down / across, (SIZE[0] / columns) / (SIZE[1] / rows), rtol=1e-3)
                self.assertEqual((picture.text["Title"], picture.text["Time"]), (name, "0.1"))

    def test_dye_is_srgb_with_the_top_first(self):
        light = np.clip(self.arrays["dye"][::-1], 0, 1)
        coded = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
        assert_allclose(np.asarray(self.picture("dye")), 255 * coded, atol=0.51)

    def test_velocity_can_be_read_back_from_its_hues_and_range(self):
        velocity = self.arrays["velocity"][::-1]
        speed = np.linalg.norm(velocity, axis=2)
        picture = self.picture("velocity")
        low, top = map(float, picture.text["Range"].split())
        assert_allclose([low, top], [0, speed.max()], rtol=1e-6)
        self.assertEqual(picture.text["Unit"], "m/s")
        is_bright = speed > 0.3 * top
        colours = to_oklab(picture)[is_bright]
        assert_allclose(colours[:, 0] / 0.75, speed[is_bright] / top, atol=0.01)
        assert_allclose(colours[:, 1:] / 0.125, velocity[is_bright] / top, atol=0.04)


class Series(ProgramTest):
    def members(self, name):
        collection = ElementTree.parse(self.out / f"{name}.pvd").getroot()
        self.assertEqual(collection.get("type"), "Collection")
        sets = collection.findall("Collection/DataSet")
        return [(float(each.get("timestep")), self.out / each.get("file")) for each in sets]

    def test_members_fall_on_the_nearest_ticks_without_drift(self):
        self.sluice("--ticks 10 --every 0.066")
        members = self.members("velocity")
        self.assertEqual([time for time, _ in members], [0, 0.06, 0.14, 0.2])
        for time, path in members:
            self.assertEqual(time_of(read_vti(path)), time)
        middle = np.load(self.out / "dye_000002.npy")
        assert_array_equal(np.load(self.out / "dye_000003.npy"), np.load(self.out / "dye.npy"))
        self.sluice("--ticks 7")
        assert_array_equal(middle, np.load(self.out / "dye.npy"))

    def test_less_than_a_tick_is_every_tick_and_time_rises_through_a_reset(self):
        (self.folder / "do.jsonl").write_text('{"tick": 3, "op": "reset"}')
        self.sluice("--ticks 4 --every 0.001 --commands do.jsonl --fields dye --formats vti")
        self.assertEqual([time for time, _ in self.members("dye")], [0, 0.02, 0.04, 0.06, 0.08])
        with open(self.out / "probes.csv", newline="") as table:
            self.assertEqual([row["tick"] for row in csv.DictReader(table)], ["1", "2", "1", "2"])
