"""An event's description is plain text, in which web addresses are links."""

import pytest

from games.features.events.description import parts_of


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("", []),
        ("See https://a.example/x?y=1&z=2.\n\nOr ask.", ["https://a.example/x?y=1&z=2"]),
        ("Rules (https://a.example/b_(c)), and more", ["https://a.example/b_(c)"]),
        ("www.example.org, www.example.org!", ["http://www.example.org"] * 2),
        ("me@example.org or example.org", ["http://example.org"]),
        ('<a href="https://a.example">x</a>', ["https://a.example"]),
        ("<b>x</b> &amp; javascript:alert(1) ftp://a.example/x", []),
    ],
)
def test_only_web_addresses_are_links_and_no_letter_is_lost(text, links):
    parts = parts_of(text)

    assert [part["href"] for part in parts if part["href"]] == links
    assert "".join(part["text"] for part in parts) == text
