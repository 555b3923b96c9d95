"""Every screen, in each size and theme: accessible, within the window, and easy to tap."""

import pytest

from scripts.page_driver import SIZES
from tests.browser import node_module
from tests.web.tour import screens

LEAST_TAP = 44
GRAVE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
SIDEWAYS = """() => [...document.querySelectorAll("*")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1
    && (each === document.documentElement || /auto|scroll/.test(getComputedStyle(each).overflowX)))
  .map((each) => each.className)"""
MAIN_CONTROLS = """() => [...document.querySelectorAll(".dock button, .foot button, .tabs a")]
  .map((each) => each.getBoundingClientRect().toJSON())"""
FINISH_ANIMATIONS = """() => document.getAnimations()
  .forEach((each) => each.effect.getTiming().iterations === Infinity || each.finish())"""


def test_every_screen_on_a_phone_in_the_dark(arrive):
    check_every_screen(arrive, "phone", dark=True)


@pytest.mark.any_transport
@pytest.mark.parametrize("size", ["narrow", "desktop"])
def test_every_screen_at_other_sizes(arrive, size):
    check_every_screen(arrive, size, dark=False)


def check_every_screen(arrive, size, dark):
    visitor, axe, seen = arrive(size, dark=dark), node_module("axe-core/axe.min.js"), []
    page, height, faults = visitor.page, SIZES[size]["height"], []
    page.add_init_script(path=axe)
    for name in screens(visitor):
        seen.append(name)
        page.evaluate(FINISH_ANIMATIONS)
        faults += [(name, fault) for fault in page.evaluate(GRAVE) + page.evaluate(SIDEWAYS)]
        for box in page.evaluate(MAIN_CONTROLS):
            is_small = round(min(box["width"], box["height"])) < LEAST_TAP
            is_far = size != "desktop" and box["top"] < height / 3
            if is_small or is_far or box["bottom"] > height + 1:
                faults.append((name, box))
    assert faults == []
    assert len(seen) > 20
    paper = page.evaluate("() => getComputedStyle(document.documentElement).colorScheme")
    assert paper == ("dark" if dark else "light")
