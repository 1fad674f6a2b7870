import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from accounts.names import look_of
from tests.people import PASSWORD, Person, ok

LIKE_ADA = "That username looks too much like “Ada”, which is taken. Choose another."


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sam", "sAM"),
        ("Sam Lee", " Sam\u00a0 Lee"),
        ("Sam", "S\u200ba\u200dm\ufe0f\u3164"),
        ("Sam", "Sаm"),
        ("Sam", "Ｓａｍ"),
        ("Tom", "ТОМ"),
        ("Nick", "Νick"),
        ("Bill", "BiII"),
        ("Bill", "BILL"),
        ("Bob", "B0b"),
        ("Zoë", "Zoe\u0308"),
        ("Zoë", "Zoё"),
        ("Юля", "ЮЛЯ"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Işık", "IŞIK"),
        ("O'Neil", "O’Neil"),
        ("علي", "علی"),
        ("ロ", "口"),
    ],
)
def test_texts_that_look_alike_have_one_look(one, other):
    assert look_of(one) == look_of(other)


def test_texts_that_look_different_have_different_looks():
    names = [
        "Sam",
        "Pam",
        "Sam 2",
        "Sam🙂",
        "Sam😈",
        "Zoë",
        "Zoe",
        "Иван",
        "Ivan",
        "李",
        "王",
        "שרה",
    ]

    assert len({look_of(name) for name in names}) == len(names)


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Ada", "Adа"),
        ("Ada", "аDА"),
        ("Bill", "BiII"),
        ("BILL", "bіll"),
        ("Bob", "B0b"),
        ("vera", "νera"),
        ("Вера", "Bepa"),
        ("Tom", "ТОМ"),
    ],
)
def test_a_username_that_looks_like_another_is_refused(visitor, taken, wanted):
    Person.member(taken)

    answer = visitor.post("accounts/", username=wanted, password=PASSWORD)

    assert answer.json()["fields"] == {"username": [LIKE_ADA.replace("Ada", taken)]}


def test_honest_names_in_any_alphabet_are_welcome_side_by_side(db):
    names = ["Ada", "Ада", "Ilya", "Liya", "Илья", "José", "Jose", "Νίκος", "李明", "علي", "сара"]

    assert [Person.member(name).player for name in names] == [name.lower() for name in names]


@pytest.mark.django_db(transaction=True)
def test_the_form_the_admin_and_createsuperuser_refuse_a_look_alike_too(ada, client):
    form = {"username": "Adа", "password1": PASSWORD, "password2": PASSWORD}
    assert LIKE_ADA in client.post("/accounts/signup/", form).text

    client.force_login(root := User.objects.create_superuser("root"))
    assert LIKE_ADA in client.post("/admin/accounts/user/add/", form).text
    assert LIKE_ADA in client.post(f"/admin/accounts/user/{root.pk}/change/", form).text

    with pytest.raises(CommandError, match=LIKE_ADA):
        call_command("createsuperuser", username="Adа", email="a@example.org", interactive=False)
    assert User.objects.count() == 2


def test_look_alikes_from_before_the_rule_keep_working_and_bar_new_ones(transactional_db):
    before = [("accounts", "0002_moderators")]
    old = MigrationExecutor(connection).migrate(before).apps.get_model("accounts.User")
    try:
        for name in ("Ada", "Adа"):
            old.objects.create(username=name, name=name, username_key=name.lower())
    finally:
        call_command("migrate", verbosity=0)

    with pytest.raises(ValidationError, match="looks too much like"):
        User.objects.require_free("Аdа")
    for user in User.objects.all():
        user.set_password(PASSWORD)
        user.full_clean()
        user.save()
        signed_in = ok(Person().post("tokens/", username=user.username, password=PASSWORD))
        assert signed_in["player"] == user.username.lower()
