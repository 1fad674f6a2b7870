"""Someone at a browser, who finds their way by the words on the page."""

import re
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect

from tests.browser.scripts import code_of
from tests.browser.table import OwnTable, Table
from tests.browser.waiting import appears

DESKTOP = {"width": 1366, "height": 768}
UPRIGHT = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
PHONE = {"viewport": UPRIGHT, "has_touch": True}
PASSWORD = "ten columns of four"
BY_THE_BOOK = {"format": "book", "watch": "masked", "idle_limit": ""}  # the API's defaults
ORDINARY_DEAL = {"winnable": False}  # the pool is empty, so a winnable one takes seconds
_TOKEN = "t" * 32  # against forged forms. Any will do that the cookie has too


class Visitor:
    def __init__(self, page):
        self.page = page
        self.table = OwnTable(page)
        self._errors = []
        self._expected = []
        self._listeners = []
        self._listen("pageerror", lambda error: self._errors.append(str(error)))
        self._listen("console", self._read_console)

    @property
    def errors(self):
        return [error for error in self._errors if not any(t in error for t in self._expected)]

    def tolerate(self, text):
        """Console errors that hold `text` are part of this test."""
        self._expected.append(text)

    def requests(self):
        """A list that gains the address of each request from now on."""
        addresses = []
        self._listen("request", lambda request: addresses.append(request.url))
        return addresses

    def frames(self, way):
        """A list that gains each frame that a later socket has "sent" or "received"."""
        frames = []
        self._listen("websocket", lambda ws: ws.on(f"frame{way}", lambda one: frames.append(one)))
        return frames

    def stop_listening(self):
        for event, listener in self._listeners:
            self.page.remove_listener(event, listener)

    @property
    def path(self):
        return urlsplit(self.page.url).path

    def go(self, path):
        self.page.goto(urljoin(self.page.url, path))

    def at_each_size(self, *sizes):
        """Gives each size of screen once the page has been drawn at it."""
        for size in sizes or (UPRIGHT, SIDEWAYS, DESKTOP):
            self.page.set_viewport_size(size)
            self.page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
            yield size

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.page.mouse.move(0, 0)  # or a quick press where the last one was is a double click
        self.button(name).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def follow_in_header(self, name):
        """Through the menu, if the row has no room for it."""
        link = self.page.get_by_role("banner").get_by_role("link", name=name, exact=True)
        self.page.wait_for_load_state()
        if not link.is_visible():
            self.page.locator(".site-user summary").click()
        link.click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).filter(visible=True).fill(str(text))

    def sees(self, text):
        appears(_with_text(self.page, text).filter(visible=True).first)

    def sign_up(self, username):
        self.follow_in_header("Sign up")
        self.fill("Username", username)
        self.fill("Password", PASSWORD)
        self.fill("Password again", PASSWORD)
        self.press("Sign up")
        expect(self.page.get_by_role("navigation")).to_contain_text(username)
        return self

    def be_member(self, username):
        self._post("/accounts/signup/", username=username, password1=PASSWORD, password2=PASSWORD)
        return self

    def be_guest(self, name):
        self._post("/accounts/guest/", name=name)
        return self

    def be_guest_by_form(self, name):
        self.go("/accounts/guest/")
        self.fill("Your name", name)
        self.press("Continue")
        self.page.wait_for_url(urljoin(self.page.url, "/"))
        return self

    def join_as_guest(self, link, name):
        """Arrives in the lobby with a seat."""
        self.go(self._post(urlsplit(link).path, name=name))
        appears(self.button("Leave"))
        return self

    def join_by_form(self, name):
        self.fill("Your name", name)
        self.press("Join")
        appears(self.button("Leave"))
        return self

    def create_race(self, **settings):
        """Arrives in the lobby of a new race, and returns its link."""
        self.go(link := self.ask("races/", {"countdown": 0, **ORDINARY_DEAL, **settings})["url"])
        return link

    def create_race_by_form(self, **fields):
        """Fills in the form by the names of the settings, and returns the invitation link."""
        self.go("/new/")
        self._choose({**BY_THE_BOOK, "countdown": 0, **fields})
        self.press("Create race")
        appears(self.button("Leave"))
        return self.page.url

    def play_solo(self, **fields):
        self.go(self._post("/solo/", **ORDINARY_DEAL, **fields))
        self.table.wait_for(seq=0)
        return self

    def play_solo_by_form(self, **fields):
        self.go("/solo/")
        self._choose({**ORDINARY_DEAL, **fields})
        self.press("Play")
        self.table.wait_for(seq=0)
        return self

    def resign(self):
        """Once the page has been dealt, and its moves are stored."""
        appears(self.page.locator('#table[data-seq][data-pending="0"]'))
        self.ask(f"races/{code_of(self.path)}/resign/", {})

    def resign_by_button(self):
        self.press("I'm done")
        self.press("Yes, I'm done")

    def choose_bot(self, level):
        """Returns the button that adds it, in the sheet of players."""
        self.open_players()
        self.page.get_by_label("Bot to add").select_option(level)
        return self.button("Add bot")

    def add_bot(self, level):
        self.choose_bot(level)
        self.press("Add bot")
        self.close_sheet()

    def remove(self, name, how="Remove"):
        """The sheet of players stays open."""
        self.open_players()
        self.press(f"Remove {name}")
        self.press(how)

    def open_players(self):
        if not self.page.locator("dialog#players[open]").count():
            self.press("Players")

    def open_rules(self):
        """Of a lobby, or of an event."""
        self.page.locator("button.format").click()

    def close_sheet(self):
        self.page.keyboard.press("Escape")
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def change_settings(self, **fields):
        self.press("Settings")
        appears(self.button("Save"))
        self._choose(fields, self.page.get_by_role("dialog"))
        self.press("Save")

    def say(self, text):
        self.fill("Message", text)
        self.page.get_by_label("Message", exact=True).press("Enter")

    @property
    def chat_messages(self):
        return self.page.locator("#chat-messages .said")

    def seat(self, name):
        """In the lobby."""
        return self.page.locator(".runners li").filter(has=self.page.get_by_text(name, exact=True))

    def standing(self, name):
        rows = self.page.get_by_role("list", name="Standings").get_by_role("listitem")
        return rows.filter(has=self.page.get_by_text(name, exact=True))

    def board_of(self, name):
        boards = self.page.get_by_role("region", name="Boards").get_by_role("listitem")
        return Table(boards.filter(has=self.page.get_by_text(name, exact=True)).locator(".board"))

    def sees_places(self, *rows):
        """The results, each row given by its beginning: "1st Ada Won"."""
        expect(self.page.locator("#places tr")).to_have_text(
            [_beginning(row) for row in rows], use_inner_text=True
        )

    def sees_points(self, *rows):
        expect(self.page.locator("#series tbody tr")).to_have_text(
            [_beginning(row) for row in rows], use_inner_text=True
        )

    def ask(self, route, body):
        """Posts to the API as this visitor."""
        address = urljoin(self.page.url, f"/api/v1/{route}")
        answer = self.page.request.post(address, data=body, headers={"X-CSRFToken": self._token()})
        assert answer.ok, answer.text()
        return answer.json()

    def stored(self, part):
        """What the API has of the race that is open: its "game", or its "record"."""
        return self.page.request.get(f"/api/v1/races/{code_of(self.page.url)}/{part}/").json()

    def credentials(self):
        """Headers with which another program acts as this visitor."""
        token = self._token()
        cookies = (f"{one['name']}={one['value']}" for one in self.page.context.cookies())
        return {"X-CSRFToken": token, "Cookie": "; ".join(cookies)}

    def _post(self, path, **fields):
        """Sends a form without drawing its page, and returns the address that it leads to."""
        form = {"csrfmiddlewaretoken": self._token(), **fields}
        answer = self.page.request.post(urljoin(self.page.url, path), form=form, max_redirects=0)
        assert answer.status == 302, answer.text()
        return answer.headers["location"]

    def _token(self):
        context = self.page.context
        for cookie in context.cookies():
            if cookie["name"].startswith("csrftoken_"):
                return cookie["value"]
        site = urljoin(self.page.url, "/")
        context.add_cookies([{"name": "csrftoken", "value": _TOKEN, "url": site}])
        return _TOKEN

    def _listen(self, event, listener):
        self.page.on(event, listener)
        self._listeners.append((event, listener))

    def _read_console(self, line):
        if line.type == "error":
            self._errors.append(f"{line.text} ({line.location['url']})")

    def _choose(self, fields, form=None):
        form = form or self.page
        self.page.evaluate(
            "for (const one of document.querySelectorAll('.all-settings')) one.open = true"
        )
        for name, value in fields.items():
            field = form.locator(f"[name={name}]")
            if isinstance(value, bool):
                field.set_checked(value)
            elif name in ("time_limit", "idle_limit", "grade", "grace"):
                field.select_option(str(value))
            elif field.first.get_attribute("type") == "radio":
                form.locator(f"[name={name}][value={value}]").check()
            else:
                field.fill(str(value))


def _with_text(page, text):
    """Like `get_by_text`, but it minds letter case, and is quick, as the browser searches."""
    if not isinstance(text, str):
        return page.get_by_text(text)
    has_it = f'[contains(normalize-space(translate(., "\xa0", " ")), "{text}")]'
    return page.locator(f"xpath=//body//*{has_it}[not(*{has_it})]")


def _beginning(text):
    return re.compile(r"^\s*" + r"\s+".join(map(re.escape, text.split())))
