from typing import Any

import numpy as np

import tickwork
from support import YARD, YardTest


class Arrays(YardTest):
    def setUp(self) -> None:
        super().setUp()
        self.second = self.world.spawn("cart", name="Second", position=(1, 2, 3), rotation=(0, 1, 0, 0), fields={
            "Cart.speed": 2, "Cart.load": -5, "Cart.broken": True, "Cart.heading": (0, 0, 1), "Cart.crates": [3, 4]})

    def assert_array(self, array: Any, expected: Any, dtype: Any) -> None:
        np.testing.assert_array_equal(array, np.array(expected, dtype), strict=True)

    def test_the_value_decides_on_dtype_and_shape(self) -> None:
        self.assert_array(self.world.read("Cart", "speed"), [1, 2], np.float32)
        self.assert_array(self.world.read("Cart", "luck"), [0, 0], np.float64)
        self.assert_array(self.world.read("Cart", "load"), [0, -5], np.int64)
        self.assert_array(self.world.read("Cart", "wheels"), [4, 4], np.uint64)
        self.assert_array(self.world.read("Cart", "broken"), [False, True], np.bool_)
        self.assert_array(self.world.read("Cart", "heading"), [[1, 0, 0], [0, 0, 1]], np.float32)
        self.assert_array(self.world.read("Cart", "crates"), [[1, 2], [3, 4]], np.int64)
        self.assert_array(self.world.read("Cart", "stats.hp"), [10, 10], np.int64)
        self.assert_array(self.world.read("Shelf", "grid"), [[[1, 2, 3], [4, 5, 6]]], np.float32)
        self.assert_array(self.world.read("Shelf", "neighbour"), [self.world["Cart"].id], np.int64)

    def test_ids_and_poses_have_the_same_rows(self) -> None:
        self.assert_array(self.world.read_ids("Cart"), [self.world["Cart"].id, self.second.id], np.int64)
        self.assert_array(self.world.read_positions("Cart"), [[0, 0, 0], [1, 2, 3]], np.float32)
        self.assert_array(self.world.read_rotations("Cart"), [[0, 0, 0, 1], [0, 1, 0, 0]], np.float32)

    def test_an_array_is_a_copy_that_outlives_its_world(self) -> None:
        speeds = self.world.read("Cart", "speed")
        speeds += 1
        self.assertEqual(self.cart["speed"], 1)
        self.world.close()
        self.assert_array(speeds, [2, 3], np.float32)

    def test_without_entities_it_keeps_its_shape_and_its_checks(self) -> None:
        world = tickwork.World(tickwork.Project(YARD, scene="bare"))
        self.assert_array(world.read("Cart", "heading"), np.empty((0, 3)), np.float32)
        self.assert_array(world.read("Cart", "stats.hp"), [], np.int64)
        self.assert_array(world.read("Cart", "cell"), np.empty((0, 2)), np.int64)
        self.assert_array(world.read_positions("Cart"), np.empty((0, 3)), np.float32)
        self.assertRaisesRegex(tickwork.Error, "did you mean 'speed'", world.read, "Cart", "sped")
        self.assertRaisesRegex(tickwork.Error, "did you mean 'Cart'", world.read, "Kart", "speed")

    def test_what_makes_no_array_names_its_entity(self) -> None:
        for crates in ([], [1, 2, 3]):
            self.cart["crates"] = crates
            with self.assertRaisesRegex(tickwork.Error, "Cart.crates of Second .*list of 2"):
                self.world.read("Cart", "crates")
        self.assertRaisesRegex(tickwork.Error, "holds numbers, not .?jam", self.world.read, "Shelf", "label")
