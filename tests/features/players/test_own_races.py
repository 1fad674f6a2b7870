from emperor_site.common import paging
from tests.people import ok, refusal


def test_ones_races_come_unfinished_first_and_a_page_at_a_time(ada, bob, visitor, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    lobby, old, running, new = ada.host(), ada.start(), bob.start(ada), ada.start()
    for code in (old, new):
        ok(ada.do("resign", code))
    newest = ada.host()
    bob.host()

    pages = [ok(ada.get("me/races/"))]
    for _ in range(2):
        pages.append(ok(ada.client.get(pages[-1]["next"])))

    codes = [[race["code"] for race in page["results"]] for page in pages]
    assert codes == [[newest, running], [lobby, new], [old]]
    assert pages[-1]["next"] is None
    assert refusal(visitor.get("me/races/")) == (401, "not_signed_in")
