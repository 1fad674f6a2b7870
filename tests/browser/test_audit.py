"""The audit skips what it has seen, and must still find a fault that comes later."""

import pytest

from tests.browser.audit import audit

FAULTS = {
    "color-contrast": "document.querySelector('h1').style.color = 'light-dark(#000, #222)'",
    "button-name": "document.querySelector('main').append(document.createElement('button'))",
}


def test_a_fault_is_found_on_a_page_that_has_passed_before(visit):
    visitor = visit("/accounts/guest/")
    audit(visitor, "sound")

    for rule, spoil in FAULTS.items():
        visitor.page.evaluate(spoil)
        with pytest.raises(AssertionError, match=rule):
            audit(visitor, "spoilt")
