"""Who gets in, and what the link outlasts."""

import asyncio
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from ifaddr import IP, Adapter

from tests.phones.phone import Phone, eventually
from tests.table import TRACKER, tracker
from tests.ui.gm import HUNT
from tracker.phones.addresses import addresses
from tracker.ui.messages import PhonesChanged
from tracker.ui.screens.fight import FightScreen


@pytest.fixture
def phone(hunt):
    return Phone(hunt.app_state.phones.server.url)


def test_nothing_of_it_is_loaded_at_launch():
    code = "import sys, tracker.cli, tracker.ui.launch; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tracker.ui.app" in loaded and {"aiohttp", "segno", "ifaddr", "tracker.phones"}.isdisjoint(loaded)


def test_anything_without_the_token_is_not_found(phone):
    token = phone.url.path.strip("/")
    assert len(token) >= 22  # six bits each
    for path in (
        "/",
        "/state",
        f"/{token[:-1]}/",
        f"/{token}x/state",
        "/%ff/",
        f"/x/../{token}/",
        "../link.py",
    ):
        assert phone.ask(path)[0] == phone.ask(path, {})[0] == 404
    assert phone.ask(f"/{token}")[0] == 302


def test_the_page_has_a_strict_policy(phone):
    with phone.open("") as page:
        policy = page.getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    ("body", "status"), [(b"x" * 1025, 413), (b"[" * 1000, 400), (b"\xff", 400), ({"name": "Wirewolf"}, 409)]
)
def test_bad_requests(phone, body, status):
    assert phone.ask("seat", body)[0] == status


def test_too_many_requests_from_one_phone(phone, monkeypatch):
    other = Phone(phone.url.geturl())
    monkeypatch.setattr("tracker.phones.guards.monotonic", lambda: 7)
    statuses = []
    for each in [phone] * 12 + [other]:
        with each.open("state") as response:
            statuses.append(response.status)
    assert statuses == [200] * 10 + [429] * 2 + [200]


def test_too_many_connections_and_the_fight_goes_on(hunt, phone, monkeypatch):
    monkeypatch.setattr("tracker.phones.guards._MOST_A_SECOND", 100)
    with ExitStack() as stack:
        assert {stack.enter_context(phone.open("events")).status for _ in range(32)} == {200}
        assert phone.ask("state")[0] == 503
        assert hunt.press("w 7<enter>").left("w") == 16
    assert eventually(lambda: phone.ask("state")[0] == 200)


def test_a_connection_that_says_nothing_is_dropped(phone, monkeypatch):
    monkeypatch.setattr("tracker.phones.guards._SECONDS_FOR_A_REQUEST", 0.05)
    with socket.create_connection((phone.url.hostname, phone.url.port), timeout=30) as silent:
        assert silent.recv(1) == b""


def test_a_stream_repeats_the_whole_view(phone, monkeypatch):
    monkeypatch.setattr("tracker.phones.site.SECONDS_BETWEEN_HEARTBEATS", 0.01)
    with phone.open("events") as stream:
        first, _, second = (stream.readline() for _ in range(3))
    assert first == second and b"Wirewolf" in first


def test_one_phone_holds_a_pc_until_the_gm_frees_it(hunt, phone):
    other = Phone(phone.url.geturl())
    phone.pick("Ana")
    assert other.view["free"] == ["Bor"]
    with phone.open("events"):
        assert other.ask("seat", {"name": "Ana"})[0] == phone.ask("seat", {"name": "Bor"})[0] == 409
    hunt.press("phones<enter>f")
    assert phone.view["you"] is None and other.pick("Ana").view["you"]["seen"]["name"] == "Ana"


def test_the_link_and_the_seats_outlast_a_restart_a_new_name_and_another_fight(host):
    gm = host(*HUNT, "pcs save")
    phone = Phone(gm.app_state.phones.server.url).pick("Ana")
    gm.close()
    gm = host("a set name Anna", port=None)
    assert phone.view["you"]["seen"]["name"] == "Anna"
    gm.app_state.open(gm.app_state.user_data.folder.named("Next")).submit("add party")
    assert (phone.view["you"]["seen"]["name"], len(phone.view["order"])) == ("Ana", 2)


@pytest.mark.parametrize("keys", ["phones<enter>n<down><enter>", "phones renew<enter>"])
def test_a_new_link_locks_everyone_out(hunt, phone, keys):
    phone.pick("Ana")
    with phone.open("events") as stream:
        stream.readline()
        hunt.press(keys)
        eventually(lambda: not hunt.app_state.phones.server.site.connected)
    url = hunt.app_state.phones.server.url
    assert phone.ask("state")[0] == 404 and url in hunt.screen and Phone(url).view["free"] == ["Ana", "Bor"]


def test_off_and_another_campaign_both_stop_it(hunt, phone):
    assert "phones are off" in hunt.press("phones off<enter>").screen
    with pytest.raises(ConnectionError):
        phone.ask("state")
    hunt.press("phones<enter>").app_state.go_to(hunt.app_state.user_data.campaigns.make("Tuesday"))
    assert hunt.app_state.phones is None


def test_a_busy_port_is_named_and_the_fight_goes_on(host):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        gm = host(*HUNT, port=busy.getsockname()[1])
    assert "Cannot listen on 127.0.0.1" in gm.screen
    assert gm.press("<escape>w 7<enter>").left("w") == 16


def test_a_fault_is_logged_and_the_fight_goes_on(host, monkeypatch, folder):
    gm = host(*HUNT).press("<escape>")
    monkeypatch.setattr("tracker.phones.table.board_of", lambda *_: 1 / 0)
    assert gm.press("w 7<enter>").left("w") == 16 and "Phones: a fault" in gm.screen
    assert "fault" in Phone(gm.app_state.phones.server.url).view["warning"]
    assert "ZeroDivisionError" in (folder / "errors.log").read_text(encoding="utf-8")


def test_with_no_visitor_it_names_the_usual_causes(host, monkeypatch):
    monkeypatch.setattr("tracker.phones.table._SECONDS_OF_PATIENCE", -1)
    gm = host(*HUNT)
    assert "guest Wi-Fi" in gm.reads("#phone-status") and "firewall" in gm.screen


def test_a_home_network_comes_before_a_vpn():
    def adapter(name, ip):
        return Adapter(name, name, [IP(ip, 24, name)])

    found = [adapter("lo", "127.0.0.1"), adapter("utun3", "192.168.9.2"), adapter("en0", "10.0.0.5")]
    assert [it.adapter for it in addresses([*found, adapter("en5", "169.254.1.1")])] == ["en0", "utun3", "lo"]


def test_serve_follows_the_save_and_asks_nothing(folder):
    tracker("play", "hunt", typed="\n".join(HUNT))
    command = [*TRACKER, "serve", "hunt", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as serving:
        try:
            url = serving.stdout.readline().strip()
            phone = Phone(url).pick("Bor")
            tracker("play", "hunt", typed="next\nsaveas moved\n")
            eventually(lambda: phone.view["you"]["seen"]["up"])
            tracker("play", "moved", typed="b -3\nw\n")
            eventually(lambda: phone.view["you"]["seen"]["pools"]["Grit"]["current"] == 15)
            assert url.endswith("/") and phone.asked is None
        finally:
            serving.kill()


def test_a_phone_that_leaves_while_the_app_closes(hunt, monkeypatch):
    app = hunt.app

    async def leave(screen):
        for _ in range(100):  # some arrive before the last screen has gone, and some after
            asyncio.get_running_loop().call_soon(app.post_message, PhonesChanged())

    monkeypatch.setattr(FightScreen, "on_unmount", leave, raising=False)
    hunt.close()
    assert app.return_code == 0
