"""How much one person or address may do. Each limit is far above what people really do.

EMPEROR_THROTTLE=off lifts the rates and quotas, and EMPEROR_EXEMPT_NETWORKS those by address.
docs/limits.md lists them, and `rates.py` counts them.
"""

from django.utils.translation import gettext_lazy as _

from .rates import AddressRate, HallRate, Rate, Share

OPEN_RACES = 20  # of several seats, hosted by one person
OPEN_EVENTS = 10  # owned by one person
SOCKETS_OF_A_USER = 20  # of each kind, such as races'
SOCKETS_OF_AN_ADDRESS = 300  # of each kind, besides these two:
FIRST_SOCKETS_OF_AN_ADDRESS = 2500  # the first few of each person who is signed in
VISITORS_OF_AN_ADDRESS = {"event": 1200}  # by kind: a hall opens that page before it has names
FIRST_SOCKETS = 2  # a phone connects again before its dead socket is noticed
SENDING_SECONDS = 30  # for a client to send all of a request
READING_SECONDS = 20  # for a client to read again, once its socket has filled up
# The most that may be running or queued. No setting lifts these.
REQUESTS_WAITING = 1024
REPEATS_WAITING = 32
PASSWORDS_UNDER_WAY = 64
HINTS_UNDER_WAY = 32
HINTS_UNDER_WAY_FOR_A_USER = 2
REPLAYS_UNDER_WAY = 16
PICTURES_UNDER_WAY = 16
PLAY_OUTS_UNDER_WAY = 32
DOWNLOADS_UNDER_WAY = 8


# For a socket. The burst has room for the 512 moves that a client may send without waiting.
FRAMES = Rate(640, 50, _("That is too many messages."))
REFUSED_FRAMES = Rate(200, 5, _("This socket went on flooding, and is closed."))
TOKENS_FOR_SYNC, TOKENS_FOR_LOOK = 20, 5

# For a person. Each is so many at once, and then so many a second.
WRITES = Rate(640, 50, _("That is too many requests."))
CHAT_MESSAGES = Rate(10, 1 / 2, _("You are writing too fast."))
NEW_RACES = Rate(30, 1 / 10, _("You have made many races in a short time."))
NEW_EVENTS = Rate(10, 1 / 60, _("You have made many events in a short time."))
EVENING_CHANGES = Rate(30, 1 / 30, _("You have moved or skipped many evenings."))
INVITATIONS = Rate(20, 1 / 30, _("You have sent many invitations."))
RENAMES = Rate(10, 1 / 30, _("You have changed your name many times."))
EMBLEM_CHANGES = Rate(10, 1 / 30, _("You have changed your emblem many times."))
HINTS = Rate(120, 2, _("That is too many hints."))
REVIEWS = Rate(10, 1 / 60, _("You have asked for many reviews."))
REPORTS = Rate(10, 1 / 360, _("You have sent many reports."))
NEW_TOKENS = Rate(20, 1 / 60, _("You have made many tokens."))
ARCHIVES = Rate(3, 1 / 600, _("You have downloaded your games several times."))
CONFIRMATIONS = Rate(10, 1 / 60, _("You have typed a password here many times."))

# For whoever gets them. A blocked guest can become another in a moment.
INVITATIONS_BY_GUESTS = Rate(5, 1 / 600, _("That member has had many invitations from guests."))

# For a mailbox, whether or not an account has it.
RESET_MAILS = Rate(3, 1 / 1200, _("Several links have been asked for that e-mail address."))

# For a browser. A script has none, and only its address's.
WRONG_PASSWORDS = Rate(20, 1 / 30, _("You have typed many wrong passwords."))
WRONG_CODES = Rate(10, 1 / 10, _("You have typed many wrong codes. Use the link or the QR code."))

# For a member. So many of their right passwords do not count against their address.
FREE_SIGN_INS = Rate(3, 1 / 600, _("You have signed in many times."))

# For an address, which a party or a hall of a thousand may share.
REQUESTS = AddressRate(15_000, 200, _("Too many requests are coming from your address."))
SIGN_INS = AddressRate(400, 1, _("Too many sign-ins are coming from your address."))
SHORT_CODES = AddressRate(
    1000, 1 / 5, _("Many wrong codes have come from your address. Use the link or the QR code.")
)
# Events hold these shares: their places, and some over for those who lose their cookies.
GUESTS = HallRate(
    100,
    100 / 3600,
    _("Too many guests have come from your address."),
    each=Share(1200, 100 / 3600),
    together=Share(2400, 100 / 3600),
)
SIGN_UPS = HallRate(
    100,
    100 / 3600,
    _("Too many accounts have been made from your address."),
    each=Share(1200, 1200 / 86_400),
    together=Share(1200, 1200 / 86_400),
)
# People who are signed in hold these.
COSTLY_READS = HallRate(
    200,
    2,
    _("Too many downloads are coming from your address."),
    each=Share(6, 1 / 30),
    together=Share(4000, 15),
)
# Browsers hold these.
RESETS = HallRate(
    20,
    20 / 3600,
    _("Too many password resets are coming from your address."),
    each=Share(1, 1 / 3600),
    together=Share(200, 200 / 86_400),
)
