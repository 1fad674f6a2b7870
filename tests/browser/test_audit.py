"""The audit can fail."""

import pytest

from tests.browser.audit import audit

DARK_IN_THE_DARK = "document.querySelector('h1').style.color = 'light-dark(#000, #222)'"
DARK_BEHIND = """{
  const ground = document.createElement("div");
  ground.style.cssText = "position: absolute; inset: 0; z-index: -1; background: #444";
  document.body.append(ground);
}"""
NAMELESS = "document.querySelector('main').append(document.createElement('button'))"
TINY = "document.querySelector('main .button').style.cssText = 'min-height: 0; height: 40px'"
FAULTS = {
    DARK_IN_THE_DARK: "color-contrast",
    DARK_BEHIND: "color-contrast",
    NAMELESS: "button-name",
    TINY: "40 px",
}


def test_faint_text_in_either_theme_and_a_nameless_or_small_button_are_found(visit):
    visitor = visit("/rules/")
    audit(visitor, "sound")

    for spoil, rule in FAULTS.items():
        visitor.page.reload()
        visitor.page.evaluate(spoil)
        with pytest.raises(AssertionError, match=rule):
            audit(visitor, "spoilt")
