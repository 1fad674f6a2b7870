import pytest

from accounts.names import look_of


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
