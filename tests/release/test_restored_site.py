"""A release's backup, restored into the tests' database, answers as that release did."""

from datetime import datetime

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command

from tests.people import PASSWORD, Person, ok
from tests.sockets import running_site

from . import visits
from .changes import changes
from .corrections import CORRECTIONS, leave_out_forms_that_scripts_draw


@pytest.fixture(autouse=True)
def _restored(release, transactional_db, clock, settings, tmp_path):
    settings.SECRET_KEY, settings.PASSWORD_HASHERS = visits.SECRET_KEY, visits.HASHERS
    clock.now = datetime.fromisoformat(release.answers["now"])
    (tmp_path / "backup").write_bytes(release.unpack("backup"))
    call_command("restore", tmp_path / "backup")
    ContentType.objects.clear_cache()  # the backup has numbered them its own way
    yield
    ContentType.objects.clear_cache()


def test_every_kind_of_race_has_the_same_results_and_every_page_opens_as_it_did(release):
    results, pages = release.answers["read"], release.answers["pages"]
    for correct in CORRECTIONS.get(release.name, []):
        correct(results)
    if release.name in ("0.1.0", "0.2.0"):
        leave_out_forms_that_scripts_draw(pages)

    assert changes(results, {asked: visits.read(asked, release.keys) for asked in results}) == []
    assert changes(pages, {asked: visits.visit(asked, release.keys) for asked in pages}) == []
    assert ok(Person().post("tokens/", username="bob", password=PASSWORD))["player"] == "bob"


def test_the_running_race_is_played_to_its_end_with_the_same_messages(release):
    with running_site() as site:
        heard = visits.play_on(site, release.keys)

    assert changes(release.answers["played on"], heard) == []
