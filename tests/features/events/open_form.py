from html.parser import HTMLParser


class OpenForm(HTMLParser):
    """A page's form, left open in a browser. `save` sends what that would."""

    def __init__(self, client, path):
        super().__init__()
        self._client, self._path, self.fields, self._textarea = client, path, {}, None
        self.feed(client.get(path).text.partition("<main")[2])

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "select":
            self._select = has["name"]
        elif tag == "textarea":
            self._textarea = has["name"]
        elif tag == "option" and "selected" in has:
            self.fields[self._select] = has["value"]
        elif tag == "input" and "disabled" not in has:
            if has["type"] not in ("checkbox", "radio"):
                self.fields[has["name"]] = has.get("value", "")
            elif "checked" in has:
                self.fields[has["name"]] = has.get("value", "on")

    def handle_data(self, data):
        if self._textarea:
            self.fields[self._textarea], self._textarea = data[1:].replace("\n", "\r\n"), None

    def save(self, **changes):
        """If it is refused, the form is then the one that came back."""
        answer = self._client.post(self._path, self.fields | changes)
        if answer.status_code == 200:
            self.fields = {}
            self.feed(answer.text.partition("<main")[2])
        return answer
