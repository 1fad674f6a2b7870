import pytest
from django.core.exceptions import ValidationError

from accounts.models import Token, User
from tests.people import PASSWORD, Person, ok, refusal, rows


def test_a_new_account_gets_its_key_and_a_token_that_works(visitor):
    response = visitor.post("accounts/", username=" Zoë ", password=PASSWORD)
    zoe = Person(**response.json())

    assert (response.status_code, zoe.player) == (201, "zoë")
    assert rows(zoe.race(zoe.host()), "name", "kind") == [("zoë", "Zoë", "member")]


def test_an_account_is_a_programs_only_if_it_says_so(ada):
    hal = Person(**ok(Person().post("accounts/", username="hal", password=PASSWORD, program=True)))
    ada.host(hal)

    assert [(one.user.program, one.user.seats.get().program) for one in (ada, hal)] == [
        (False, False),
        (True, True),
    ]


@pytest.mark.parametrize("typed", ["ZOË", "zoë", " Zoe\u0308", "\ufeffZoë"])
def test_a_username_is_the_same_however_it_is_typed(visitor, typed):
    Person.member("Zoë")

    assert ok(visitor.post("tokens/", username=typed, password=PASSWORD))["player"] == "zoë"
    taken = visitor.post("accounts/", username=typed, password=PASSWORD)
    assert taken.json()["fields"] == {"username": ["That username is taken."]}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("username", bad) for bad in ["", "a b", "x" * 31, "<b>", "guest~1", "..", "\ud800", 7]),
        *(("username", bad) for bad in ["ada\u3164", "x" * 60_000]),
        *(("username", bad) for bad in ["\u0301ada", "a.\u0301", "a\ufe00", "x" + "\u0301" * 7]),
        *(("password", bad) for bad in ["short", "password", None, "long enough \ud800", ["x"]]),
        *(("program", bad) for bad in ["yes", 1, None]),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_sign_up_names_its_field_and_makes_no_account(visitor, field, value):
    response = visitor.post("accounts/", **{"username": "ada", "password": PASSWORD, field: value})

    assert refusal(response) == (400, "invalid")
    assert list(response.json()["fields"]) == [field]
    assert not User.objects.exists()


@pytest.mark.parametrize(("username", "password"), [("ada", "wrong"), ("nobody", PASSWORD)])
def test_wrong_credentials_are_refused_alike(ada, visitor, username, password):
    response = visitor.post("tokens/", username=username, password=password)

    assert refusal(response) == (401, "bad_credentials")


def test_only_the_right_password_learns_of_a_suspension(ada, visitor, client):
    User.objects.update(is_active=False)
    wrong, right = (visitor.post("tokens/", username="ada", password=p) for p in ("no", PASSWORD))
    page = client.post("/accounts/login/", {"username": "ada", "password": PASSWORD})

    assert refusal(wrong) == refusal(right) == (401, "bad_credentials")
    assert ["suspended" in answer.text for answer in (wrong, right, page)] == [False, True, True]


def test_an_admins_username_keeps_the_same_rule(db):
    with pytest.raises(ValidationError, match="with no spaces"):
        User.objects.create_superuser("a b")


def test_guests_may_share_a_name_but_not_a_key(ada):
    one, other = Person.guest("  Ada  L "), Person.guest("Ada L")

    assert rows(ada.race(ada.host(one, other)), "name", "kind")[1:] == [
        (one.player, "Ada L", "guest"),
        (other.player, "Ada L", "guest"),
    ]
    assert len({ada.player, one.player, other.player}) == 3


@pytest.mark.parametrize(
    "name", ["", " ", "x" * 31, "a\nb", "\u202eada", "\u200d", "\u3164", 5], ids=ascii
)
def test_a_guest_needs_a_printable_name(visitor, name):
    assert list(visitor.post("guests/", name=name).json()["fields"]) == ["name"]


@pytest.mark.parametrize(
    "name", ["\U0001fae8", "🏴\U000e0067\U000e0062\U000e007f", "❤\ufe0f"], ids=ascii
)
def test_a_name_may_be_any_emoji(ada, name):
    assert rows(ada.race(ada.host(Person.guest(name))), "name")[1][1] == name


def test_a_token_is_not_stored_and_ends_with_its_account(ada):
    assert Token.objects.get().digest not in ada.headers["Authorization"]
    User.objects.update(is_active=False)

    assert refusal(ada.post("races/")) == (401, "bad_credentials")


def test_a_cookie_needs_its_csrf_token(ada, visitor):
    visitor.client.force_login(User.objects.get())
    visitor.client.handler.enforce_csrf_checks = True

    assert refusal(visitor.post("races/")) == (403, "not_allowed")


@pytest.mark.parametrize("username", ["राम", "முருகன்", "Adéọ̀lá", "สมศักดิ์", "ကြော့်", "مُحَمَّد"])
def test_a_username_may_have_the_marks_of_its_alphabet(client, db, username):
    form = {"username": username, "password1": PASSWORD, "password2": PASSWORD}

    assert client.post("/accounts/signup/", form).url == "/"

    credentials = {"username": username, "password": PASSWORD}
    player = ok(client.post("/api/v1/tokens/", credentials, "application/json"))["player"]
    assert client.get(f"/players/{player}/").status_code == 200
