"""A phone with no browser, on loopback."""

import json
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit


def eventually(look):
    """What it gives, once that is anything. For what another thread does."""
    deadline = time.monotonic() + 30
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found


class Phone:
    def __init__(self, url):
        self.url, self.cookie = urlsplit(url), ""
        self.ask("")

    def open(self, path, body=None):
        """A path with no slash in front is under the link."""
        connection = HTTPConnection(self.url.hostname, self.url.port, timeout=30)
        path = path if path.startswith("/") else self.url.path + path
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection.request("GET" if body is None else "POST", path, data, {"Cookie": self.cookie})
        return connection.getresponse()

    def ask(self, path, body=None):
        """The status and the text. It waits when it is told that it asks too often."""
        while True:
            with self.open(path, body) as response:
                self.cookie = (response.getheader("Set-Cookie") or self.cookie).partition(";")[0]
                if response.status != 429:
                    return response.status, response.read().decode()
            time.sleep(0.2)

    @property
    def view(self):
        return json.loads(self.ask("state")[1])

    @property
    def asked(self):
        return self.view["you"]["asked"]

    def pick(self, name):
        assert self.ask("seat", {"name": name})[0] == 204
        return self

    def answer(self, choice, question=None):
        """A word, a list of faces, or a total. Returns the status."""
        kind = {list: "faces", int: "total"}.get(type(choice))
        given = {"choice": kind, kind: choice} if kind else {"choice": choice}
        return self.ask("answer", {"question": question or self.asked["id"], **given})[0]
