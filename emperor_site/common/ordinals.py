from django.utils.translation import pgettext


def nth(number: int) -> str:
    """A place, as in "2nd". Django's `ordinal` has markup in French, and no 位 in Japanese."""
    last_digit = 0 if number % 100 in (11, 12, 13) else number % 10
    if number == 1:
        text = pgettext("ordinal: 1", "%(number)sst")
    elif last_digit == 1:
        text = pgettext("ordinal: 21, 31 and so on", "%(number)sst")
    elif last_digit == 2:
        text = pgettext("ordinal: 2, 22 and so on", "%(number)snd")
    elif last_digit == 3:
        text = pgettext("ordinal: 3, 23 and so on", "%(number)srd")
    else:
        text = pgettext("ordinal: other", "%(number)sth")
    return text % {"number": number}
