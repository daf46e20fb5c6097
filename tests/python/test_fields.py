from typing import Any

import numpy as np

import tickwork
from support import YardTest


class Fields(YardTest):
    def test_each_kind_comes_back_as_it_was_set(self) -> None:
        cart = self.world["Cart"]
        values: list[tuple[tickwork.Component, str, Any]] = [
            (self.cart, "speed", 2.5), (self.cart, "luck", 0.1), (self.cart, "load", -3), (self.cart, "broken", True),
            (self.cart, "wheels", 2**32 - 1), (self.cart, "heading", (1.0, 2.0, 3.0)), (self.cart, "crates", [7]),
            (self.cart, "stats", {"hp": 1, "reach": 2.0}), (self.cart, "stats.hp", 5), (self.shelf, "mood", "cross"),
            (self.shelf, "label", "é\0\udcff"), (self.shelf, "tilt", (0.0, 1.0, 0.0, 0.0)),
            (self.shelf, "neighbour", None), (self.shelf, "neighbour", cart), (self.shelf, "cart", self.cart),
            (self.shelf, "cart", None), (self.shelf, "lock", {"entity": cart, "key": "Cart"}),
            (self.shelf, "notes", {"a": 1, "b": "two"}), (self.shelf, "grid", [[1.0], []])]
        for component, field, value in values:
            with self.subTest(field):
                component[field] = value
                self.assertEqual((component[field], type(component[field])), (value, type(value)))

    def test_numpys_numbers_and_arrays_are_values(self) -> None:
        self.cart["load"], self.cart["broken"], self.cart["speed"] = np.int8(4), np.True_, np.float32(2)
        self.shelf["grid"] = np.eye(2)
        self.world["Cart"].position = np.arange(3)
        self.assertEqual([self.cart["load"], self.cart["broken"], self.cart["speed"], self.shelf["grid"]],
                         [4, True, 2, [[1, 0], [0, 1]]])
        self.assertEqual(self.world["Cart"].position, (0, 1, 2))

    def test_what_only_a_script_sets_can_be_read(self) -> None:
        self.assertIsNone(self.shelf["dusting"])
        self.world.step(30)
        ledger = self.world.service(self.shelf["ledger"]["service"])
        self.assertEqual((ledger["ticks"], ledger.entity), (30, None))
        self.assertEqual((self.shelf["secret"], self.shelf["shared.hp"]), (7, 10))
        self.assertAlmostEqual(self.shelf["dusting"], 1.5, delta=0.02)
        with self.assertRaises(tickwork.Error):
            self.shelf["chore"] = self.shelf["chore"]

    def test_a_refused_value_names_its_cause_and_changes_nothing(self) -> None:
        refused: list[tuple[tickwork.Component, str, Any, str]] = [
            (self.cart, "sped", 1, "did you mean 'speed'"), (self.cart, "speed", 11, "from 0 to 10"),
            (self.cart, "speed", float("nan"), "NaN"), (self.cart, "load", "x", "expected int"),
            (self.cart, "load", 2**64, "64 bits"), (self.cart, "wheels", -1, "out of range"),
            (self.cart, "crates", [1, None], r"crates\[1\]"), (self.shelf, "secret", 1, "private"),
            (self.shelf, "cart", self.shelf, "has no Cart")]
        before = self.world.hash()
        for component, field, value, cause in refused:
            with self.subTest(cause), self.assertRaisesRegex(tickwork.Error, cause):
                component[field] = value
        self.assertEqual(self.world.hash(), before)


class Entities(YardTest):
    def test_searches_give_equal_handles_or_none(self) -> None:
        shelf, jar = self.world["Shelf"], self.world["Shelf/Jar"]
        self.assertEqual({jar, shelf.child("Jar"), *shelf.children, self.world.find_by_id(jar.id)}, {jar})
        self.assertEqual([jar.parent, *self.world.find_by_tag("furniture"), self.shelf.entity], [shelf] * 3)
        self.assertEqual([self.world.find("Moon"), shelf.parent, shelf.component("Cart")], [None] * 3)
        self.assertNotEqual(shelf, self.world.clone()["Shelf"])
        self.assertRaisesRegex(tickwork.Error, "no entity 'Moon'", lambda: self.world["Moon"])
        self.assertRaisesRegex(tickwork.Error, "Shelf has no Cart", lambda: shelf["Cart"])

    def test_a_spawn_takes_a_pose_a_parent_and_fields(self) -> None:
        cart = self.world.spawn("cart", name="Barrow", position=(1, 2, 3), rotation=(0, 90, 0),
                                parent=self.world["Shelf"], fields={"Cart.stats.hp": 3})
        self.assertEqual((self.world["Shelf/Barrow"], cart.position, cart["Cart"]["stats.hp"]), (cart, (1, 2, 3), 3))
        np.testing.assert_allclose(cart.forward, (1, 0, 0), atol=1e-6)

    def test_components_come_go_and_switch_off(self) -> None:
        added = self.world["Jar"].add_component("Cart", {"speed": 3})
        self.cart.enabled = False
        self.world.set_input("push", 1)
        self.world.step()
        self.assertEqual((self.world["Cart"].position, self.world["Jar"].position), ((0, 0, 0), (3, 2, 0)))
        added.remove()
        self.assertEqual((added.alive, self.world["Jar"].components), (False, []))
