"""All that the server says to players and organisers can be translated, in whole sentences.

The tests walk the URL patterns, so a new page is covered as soon as it has a route. They read the
catalogue as `make messages` last wrote it.
"""

import html
import re
from copy import deepcopy
from itertools import product

import icalendar
import pytest
from django.contrib.flatpages.models import FlatPage
from django.db import transaction
from django.test import Client

from accounts import resets
from accounts.hashers import HASHING
from accounts.models import JoinLink, Token, User
from emperor_site.common import limits
from games.features.events.tables import season_of
from games.models import Deal, Event, Notice, Race, Remark
from games.races import front_page
from games.races.names import STORED_BOT_NAMES
from tests import made_up_language
from tests.features.events.club import Club, later
from tests.made_up_language import faults, faults_in_page, made_up
from tests.people import PASSWORD, Person, ok
from tests.reading import links_in
from tests.results import WON, finish, finish_daily
from tests.routes import routes
from tests.server import wait_until
from tests.text import browser_of

ASKS_FOR_IT = {"Accept-Language": made_up_language.CODE}
# These are messages too, but as names they may stand inside a sentence.
GIVEN_NAMES = [
    *("Emperor", "Rank and File", "Forty Thieves"),
    *("Novice bot", "Easy bot", "Fair bot", "Strong bot", "Former player"),
    *STORED_BOT_NAMES.values(),
    *("bot", "ghost"),
]
JOIN_KEY = "1"
API_DOCS = "/api/v1/docs/"
SENT_BY_THE_PAGE = {
    "/r/<str:code>/practice/": {"player": "ada", "seq": 0},
    "/players/<str:player>/weeks/": {"zone": "UTC"},
}
VIEWERS = ["member", *(pytest.param(who, marks=pytest.mark.slow) for who in ("guest", "visitor"))]
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


@pytest.fixture(autouse=True)
def _made_up_language(settings, known_deal):
    made_up_language.add_to(settings)


def paths_of(route):
    """The route with each of the site's races, events or players. A new parameter needs a line."""
    is_of_event = route.startswith(("/e/", "/api/v1/events/"))
    values = {
        "code": (Event if is_of_event else Race).objects.values_list("code", flat=True),
        "player": [user.player for user in User.objects.all()],
        "notice_id": Notice.objects.values_list("pk", flat=True),
        "message_id": Remark.objects.values_list("pk", flat=True),
        "race": Race.objects.exclude(round=None).values_list("code", flat=True)[:1],
        "variant": ["forty-thieves"],
        "page": ["api"],
        "language": ["de"],
        **{name: ["1"] for name in ("pk", "number", "made", "signature", "uidb64", "token")},
        "key": [JOIN_KEY],
    }
    for chosen in product(*(values[name] or ["1"] for name in PARAMETER.findall(route))):
        yield PARAMETER.sub("{}", route).format(*chosen)


def known_texts():
    """What users have typed, and codes."""
    return [
        *GIVEN_NAMES,
        *(text for user in User.objects.all() for text in (user.name, user.player, user.email)),
        *(text for event in Event.objects.all() for text in (event.name, event.code)),
        *Race.objects.values_list("code", flat=True),
        *Deal.objects.values_list("seed", flat=True),
    ]


class Reader:
    """A browser that asks for the made-up language. Whatever its requests change is undone."""

    def __init__(self, person=None):
        self.cookies = (browser_of(person) if person else Client()).cookies
        self.found = {}  # each fault, and the first request that showed it
        self.known = known_texts()

    def send(self, method, path, data=None, **options):
        client = Client(headers=ASKS_FOR_IT)
        client.cookies = deepcopy(self.cookies)
        with transaction.atomic():
            response = getattr(client, method)(path, data, follow=True, **options)
            new_names = User.objects.values_list("name", flat=True)
            self.read(response, f"{method.upper()} {path}", [*self.known, *new_names])
            transaction.set_rollback(True)
        season_of.cache_clear()  # it is cached by the event's version, which has just gone back
        return response

    def read(self, response, request, known):
        found = []
        if response["Content-Type"].startswith("text/html"):
            found = faults_in_page(response.text, known)
        elif response.status_code >= 400:
            found = faults_in_refusal(response.json(), known)
        for fault in found:
            self.found.setdefault(fault, request)

    def walk_the_pages(self):
        """Each page, its links to other views of itself, and what it says to an empty form."""
        pages = [API_DOCS, *(one for one in routes() if not one.startswith(("/api/", "/admin/")))]
        self.never_found = set(pages)
        for route in pages:
            for path in paths_of(route):
                page = self.send("get", path, SENT_BY_THE_PAGE.get(route))
                if page.status_code != 404 or page.redirect_chain:
                    self.never_found.discard(route)
                if page["Content-Type"].startswith("text/html"):
                    for query in {link for link in links_in(page) if link.startswith("?")}:
                        self.send("get", path + html.unescape(query).partition("#")[0])
                    if route != API_DOCS:
                        self.send("post", path, SENT_BY_THE_PAGE.get(route))

    def report(self):
        return "\n".join(f"{request}: {fault}" for fault, request in self.found.items())


def faults_in_refusal(refusal, known):
    """It may name fields and list their values, which are for programs."""
    message = re.sub(r"(^|(?<=⟧ )|(?<=: ))\w+: ", "", refusal["message"], flags=re.ASCII)
    message = re.sub(r"(?<=: )[a-z_, -]+(?=\.⟧)", "0", message)
    return faults([message], known)


@pytest.fixture
def people(ada, bob):
    return {"visitor": None, "guest": Person.guest("Gil"), "member": ada}


@pytest.fixture
def full_site(people, ada, bob, cy, clock):
    """Races and events in each of their states, and what they leave in tables and inboxes."""
    gil = people["guest"]
    for _ in range(2):
        clock.advance(days=1)
        finish_daily(ada, clock, moves=len(WON["moves"]), seconds=90)
        finish_daily(bob, clock, moves=5)
    finish((ada, 9), (bob, 3), rated=True)
    source = finish((bob, 9), (gil, 3), (ada, 0), listed=True, time_limit=300)
    ok(bob.do("challenge", source, player="ada"))
    ada.start(gil, listed=True)
    lobby = bob.host(gil, listed=True, seats=4)
    ok(bob.do("bots", lobby, level="easy"))
    ok(bob.do("invite", lobby, player="ada"))
    ok(ada.post("me/blocks/", player="cy", blocked=True))

    Club(
        ada, ada, bob, gil, starts_at=later(days=2), repeat="weekly", race_settings={"listed": True}
    )
    played = Club(bob, ada, bob, rounds=1, name="Tuesday cards")
    played.come(ada, bob)
    played.start()
    played.play({ada: 1, bob: 0})

    JoinLink.objects.create(name="Year 9", digest=Token.digest_of(JOIN_KEY))
    for url in ("/house-rules/", "/contact/"):
        FlatPage.objects.create(url=url, title="Ada", content="Ada").sites.add(1)


@pytest.mark.parametrize("who", VIEWERS)
@pytest.mark.parametrize("is_full", [False, True], ids=["empty", "full"])
def test_every_page(people, request, who, is_full):
    if is_full:
        request.getfixturevalue("full_site")
    reader = Reader(people[who])

    reader.walk_the_pages()

    assert not reader.found, reader.report()
    assert not (is_full and reader.never_found), "Give `full_site` what these pages show."


@pytest.mark.parametrize("signup", ["guests", "closed"])
def test_every_page_of_a_site_with_mail_and_no_sign_up(people, settings, signup):
    settings.SIGNUP, settings.SENDS_MAIL = signup, True
    reader = Reader()

    reader.walk_the_pages()

    assert not reader.found, reader.report()


def test_a_sentence_that_is_not_marked_is_found(people, settings, tmp_path):
    (tmp_path / "accounts").mkdir()
    (tmp_path / "accounts/reset_by_admin.html").write_text("<p>Ask the admin.</p>")
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]
    reader = Reader()

    reader.walk_the_pages()

    assert reader.found == {
        "not from a catalogue (Ask the admin): Ask the admin.": "GET /accounts/reset/"
    }


WRONG_FORMS = {
    "/accounts/signup/": {"username": "ADA", "password1": "abc", "password2": "x", "email": "x"},
    "/accounts/login/": {"username": "ada", "password": "wrong"},
    "/accounts/password/": {"old_password": "x", "new_password1": "a", "new_password2": "b"},
    "/accounts/email/": {"email": "x", "password": "wrong"},
    "/accounts/name/": {"name": "\u200d"},
    "/new/": {"seats": "999", "variant": "7", "countdown": "-1", "time_limit": "x"},
    "/events/new/": {"name": "\u200d", "rounds": "999", "starts_at": "x", "timezone": "7"},
}


def test_the_errors_of_forms(ada):
    reader = Reader(ada)

    for path, form in WRONG_FORMS.items():
        assert re.search("errorlist|fault", reader.send("post", path, form).text), path

    assert not reader.found, reader.report()


def test_the_pages_that_private_links_lead_to(people, ada):
    readers = [Reader(), Reader(ada)]
    guest_link = browser_of(people["guest"]).get("/accounts/guest/link/").context["link"]
    reset_link = resets.link_for(ada.user, "")

    for reader in readers:
        assert "guest" in reader.send("get", guest_link).context
        assert reader.send("get", reset_link).context["validlink"]
        reader.send("post", guest_link, {"recipient": "ada"})
        assert not reader.found, reader.report()


def test_the_error_pages(db, settings, monkeypatch, throttled):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False, headers=ASKS_FOR_IT)
    monkeypatch.delattr(front_page, "listed_races")
    pages = [
        client.get("/", headers={"Host": "cards.example"}),
        client.post("/new/", {"too many fields": [""] * 2000}),
        client.post("/solo/"),
        client.get("/nowhere/"),
        client.get("/"),
    ]
    settings.PASSWORD_HASHERS = ["accounts.hashers.Hasher"]
    monkeypatch.setattr(HASHING, "places", 0)
    sign_in = {"username": "ada", "password": PASSWORD}
    pages.append(Client(headers=ASKS_FOR_IT).post("/accounts/login/", sign_in))
    monkeypatch.setattr(limits.REQUESTS, "burst", 0)
    throttled(limits.REQUESTS)
    pages.append(client.get("/"))

    assert [page.status_code for page in pages] == [400, 400, 403, 404, 500, 429, 429]
    assert [fault for page in pages for fault in faults_in_page(page.text)] == []


@pytest.mark.parametrize("who", VIEWERS)
def test_the_refusals_of_the_api(people, full_site, who):
    reader, refused = Reader(people[who]), set()
    operations = ok(Person().get("schema/"))["paths"]

    for route in routes():
        methods = operations.get(PARAMETER.sub(r"{\1}", route))
        for method, path in product(methods, paths_of(route)) if methods else ():
            body = None if method == "get" else {}
            response = reader.send(method, path, body, content_type="application/json")
            if response.status_code >= 400:
                refused.add(response.json()["code"])

    assert len(refused) >= 3
    assert not reader.found, reader.report()


@pytest.mark.parametrize(
    "body",
    [
        "[]",
        "[" * 50_000,
        " " * 70_000,
        b"\xff",
        '{"seats": "2", "rated": 1, "seed": 7, "variant": "7"}',
        '{"seats": 999, "countdown": -1}',
        '{"seed": "7", "rated": true}',
        '{"ghosts": "7"}',
    ],
    ids=lambda body: ascii(body)[:20],
)
def test_the_refusals_of_a_wrong_body(ada, body):
    response = ada.client.post("/api/v1/races/", body, "application/json", headers=ASKS_FOR_IT)

    assert response.status_code == 400
    assert faults_in_refusal(response.json(), []) == []


def test_the_reset_mail(ada, settings, mailoutbox):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://cards.example.org"
    User.objects.update(email="ada@example.org")

    Client(headers=ASKS_FOR_IT).post("/accounts/reset/", {"email": "ada@example.org"})

    [mail] = wait_until(lambda: mailoutbox)
    assert faults([mail.subject, *mail.body.splitlines()], ["Ada"]) == []


def test_the_calendar_file(ada):
    club = Club(ada, starts_at=later(days=2), repeat="weekly")

    file = Client(headers=ASKS_FOR_IT).get(f"/api/v1/events/{club.code}/calendar.ics").content

    parts = icalendar.Calendar.from_ical(file).walk()
    text = "\n".join(part.get(key, "") for part in parts for key in ("summary", "description"))
    assert "⟦" in text
    assert faults(text.splitlines(), known_texts()) == []


def test_a_language_that_the_site_lacks_gets_only_english(ada, settings):
    settings.LANGUAGES = [("en", "English")]
    german = Client(headers={"Accept-Language": "de-DE,de;q=0.9"})
    german.cookies["django_language"] = "de"

    page = german.post("/accounts/signup/", {"username": "cy"})
    refusal = german.post("/api/v1/guests/", {}, "application/json")

    assert (page["Content-Language"], '<html lang="en"' in page.text) == ("en", True)
    assert "This field is required." in page.text
    assert refusal.json()["message"] == "name: This field is required."


def test_caches_keep_languages_apart_and_monitors_and_addresses_have_none(client, db):
    page, probe = (client.get(path, headers=ASKS_FOR_IT) for path in ("/rules/", "/healthz"))

    assert "Accept-Language" in page["Vary"]
    assert page["Cache-Control"] == "private, no-cache"
    assert (probe.json(), probe.get("Vary")) == ({"status": "ok"}, None)
    assert client.get("/rules", headers=ASKS_FOR_IT).url == "/rules/"


def test_a_repeat_gets_the_first_response_in_its_language_and_a_refusal_in_its_own(ada):
    def post(language, **body):
        headers = {"Idempotency-Key": str(body), "Accept-Language": language}
        return ada.client.post("/api/v1/races/", body, "application/json", headers=headers)

    made = [post(language) for language in (made_up_language.CODE, "en")]
    refused = [post(language, rated=1) for language in (made_up_language.CODE, "en")]

    assert [response["Content-Language"] for response in made] == [made_up_language.CODE] * 2
    assert [response.json()["fields"]["rated"] for response in refused] == [
        [made_up("Must be true or false.")],
        ["Must be true or false."],
    ]
