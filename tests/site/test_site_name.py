import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils.html import escape

from accounts.models import User
from emperor_site import environment
from games.features.sharing import views as sharing
from tests.results import finish
from tests.server import wait_until

NAME = 'St. Ædan\'s <"Cards"> & 100%'


@pytest.fixture(autouse=True)
def _named(settings):
    settings.SITE_NAME = NAME


def test_the_name_is_text_in_pages_previews_the_admin_and_the_manifest(admin):
    page = admin.get("/rules/").text

    assert f"<title>Rules · {escape(NAME)}</title>" in page
    assert f"<span>{escape(NAME)}</span>" in page
    assert f'property="og:site_name" content="{escape(NAME)}"' in page
    assert "Emperor is solitaire" in page
    assert f"{escape(NAME)} cannot be reached" in admin.get("/offline/").text
    assert f"{escape(NAME)} admin" in admin.get("/admin/").text
    assert admin.get("/manifest.webmanifest").json()["name"] == NAME


def test_the_name_is_in_a_results_picture(known_deal, ada, client, monkeypatch):
    monkeypatch.setattr(sharing, "_drawn", str.encode)

    assert f">{escape(NAME)}</text>" in client.get(f"/r/{finish((ada, 1))}/result.png").text


def test_the_name_is_in_mail(ada, client, settings, mailoutbox):
    settings.SENDS_MAIL = True
    User.objects.update(email="ada@example.org")

    client.post("/accounts/reset/", {"email": "ada@example.org"})

    assert wait_until(lambda: mailoutbox)[0].subject == f"Your {NAME} password"


@pytest.mark.parametrize(("given", "name"), [(" ", "Emperor"), (" Oak\r\n School ", "Oak School")])
def test_the_name_is_one_line(monkeypatch, given, name):
    monkeypatch.setenv("EMPEROR_SITE_NAME", given)

    assert environment.site_name() == name


@pytest.mark.parametrize("given", ["x" * 61, "Oak\x1b"])
def test_a_name_that_cannot_be_shown_stops_the_start(monkeypatch, given):
    monkeypatch.setenv("EMPEROR_SITE_NAME", given)

    with pytest.raises(ImproperlyConfigured, match="EMPEROR_SITE_NAME"):
        environment.site_name()
