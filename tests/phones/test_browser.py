"""The page in a real browser, at a phone's size, against the real app on a terminal."""

import re
import shutil
from contextlib import ExitStack

import pytest

from tests.table import TRACKER, tracker
from tests.ui.gm import HUNT

pytest.importorskip("pty", reason="needs POSIX")
from playwright.sync_api import expect, sync_playwright

from tests.terminal import Terminal

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="The players' page is NOT tested: no Chromium on the PATH."
)
MARKUP = "<img src=x onerror=alert&#40>&amp</b>"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


class Evening:
    """The GM's terminal, and the phones at the table."""

    def __init__(self, browser, stack, lines):
        self._browser, self._stack = browser, stack
        self.complaints = []
        assert tracker("play", "hunt", typed="\n".join(lines)).returncode == 0
        self.start("--port", "0")

    def start(self, *options):
        command = [*TRACKER, "open", "hunt", "--host", "127.0.0.1", *options]
        self.gm = self._stack.enter_context(Terminal(command, (100, 30)))
        self.gm.wait_for("Initiative")
        self.type("phones\r", "Players")
        self.gm.wait_until(lambda: re.search(r"http://\S+:\d+/\S{22}/", self.gm.text))
        self.url = re.search(r"http://\S+/", self.gm.text)[0]
        self.type("q", "Initiative")

    def type(self, keys, until):
        self.gm.send(keys)
        self.gm.wait_for(until)

    def phone(self, name=None):
        context = self._browser.new_context(
            viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True
        )
        self._stack.callback(context.close)
        # Keeps all that the server ever streams, and lets a test hold it back as a sleeping phone would.
        context.add_init_script("""
            window.heard = [];
            window.EventSource = class extends EventSource {
              constructor(url) {
                super(url);
                this.addEventListener("message", (event) =>
                  window.asleep ? event.stopImmediatePropagation() : heard.push(event.data));
              }
            };""")
        page = context.new_page()
        page.on("pageerror", lambda error: self.complaints.append(error))
        page.on("dialog", lambda dialog: self.complaints.append(dialog.message))
        page.on("request", lambda it: it.url.startswith(self.url) or self.complaints.append(it.url))
        page.goto(self.url)
        if name:
            tap(page, name)
            expect(page.locator("#you h2")).to_have_text(name)
        return page


def tap(page, label):
    page.get_by_role("button", name=re.compile(f"^{re.escape(label).replace('/', '.')}(?![0-9])")).tap()


@pytest.fixture
def evening(browser):
    with ExitStack() as stack:

        def start(*lines):
            begun = Evening(browser, stack, lines)
            stack.callback(lambda: begun.complaints and pytest.fail(str(begun.complaints)))
            return begun

        yield start


def test_joining(evening):
    table = evening(*HUNT, "a is prone 2", "a set potion (heal d6, 2 uses)")
    ana, other = table.phone("Ana"), table.phone()
    expect(ana.locator("h1")).to_have_text("Your turn")
    expect(other.locator("h1")).to_have_text("Ana is up")
    expect(other.locator("#pick button")).to_have_text(["Bor", "Just watch"])
    for fact in ("14/14", "dodge costs 1", "loaded", "2 of 2 left", "prone, 2 turns left"):
        expect(ana.locator("#you")).to_contain_text(fact)
    table.type("w 3\r ", "2 phones")
    expect(ana.locator("h1")).to_have_text("Bor is up")
    ana.reload()
    expect(ana.locator("#you")).to_contain_text("EMPTY")


def test_a_dodge(evening):
    table = evening(*HUNT)
    ana = table.phone("Ana")
    table.type("w>a\r", "roll d8")
    expect(ana.locator("#question")).to_contain_text("Wirewolf attacks youTake itDodgecosts 1 DEX")
    tap(ana, "Dodge")
    table.gm.wait_for("Ana's phone: Dodge")
    table.type("\r", "dodged for 1")
    expect(ana.locator("#you")).to_contain_text("11/12")
    expect(ana.locator("#question")).to_be_hidden()


def test_a_roll(evening):
    table = evening(*HUNT)
    ana = table.phone("Ana")
    table.type("w /d6+d100\r", "roll d100")
    ana.locator("input").fill("101")
    tap(ana, "Next")
    ana.locator("input").fill("9")
    tap(ana, "Next")
    expect(ana.locator(".pad button")).to_have_text(list("123456"))
    for label in ("2", "Back", "5", "Send 9 5"):
        tap(ana, label)
    table.gm.wait_for("Ana's phone: 9 5")
    table.type("\r", "10/24")
    table.type("w\r", "roll d12")
    tap(ana, "Roll for me")
    table.gm.wait_for("the app is to roll")
    table.type("\r", "Wirewolf: {")


def test_a_stale_answer(evening):
    table = evening(*HUNT)
    ana = table.phone("Ana")
    table.type("w\r", "roll d12")
    tap(ana, "12")
    ana.evaluate("window.asleep = true")
    table.type("7\rg1\r", "Ana attacks Goblin 1")
    tap(ana, "Send 12")
    expect(ana.locator("#notice")).to_contain_text("Too late")
    table.type("cancel\r", "Cancelled")
    assert "Ana's phone" not in table.gm.text and "16/24" in table.gm.text


def test_reconnecting(evening):
    table = evening(*HUNT)
    ana = table.phone("Ana")
    ana.evaluate("window.asleep = true")
    table.type("a -4\r", "10/14")
    ana.evaluate("window.asleep = false; document.dispatchEvent(new Event('visibilitychange'))")
    expect(ana.locator("#you")).to_contain_text("10/14")
    table.gm.send("\x11")
    assert table.gm.exit_status() == 0
    expect(ana.locator("#stale")).to_contain_text("Out of date")
    table.start()
    table.type("a -1\r", "9/14")
    expect(ana.locator("#you")).to_contain_text("9/14")
    expect(ana.locator("#stale")).to_be_hidden()
    table.type("phones\rn\x1b[B\r", "not picked")
    expect(ana.locator("#stale")).to_contain_text("no longer works")


def test_a_stream_that_falls_silent_is_noticed(evening):
    table = evening(*HUNT)
    page = table.phone()
    page.clock.install()
    page.reload()
    expect(page.locator("#stale")).to_be_hidden()
    page.evaluate("window.asleep = true")
    page.clock.fast_forward(11_000)
    expect(page.locator("#stale")).to_contain_text("Out of date")


def test_a_name_full_of_markup(evening):
    table = evening(
        f'add "{MARKUP}", pc, Grit 9, DEX 9, <i>axe d6', f'add "x{MARKUP}", Grit 9, bite d6', "next"
    )
    page = table.phone(MARKUP)
    table.type("is <u>wet\rx>pcs\r", "roll d6")
    expect(page.locator("#question h2")).to_have_text(f"x{MARKUP} attacks you")
    expect(page.locator("#you")).to_contain_text("<u>wet")
    assert page.locator("img, i, u").count() == 0


def test_the_secrets_stay_with_the_gm(evening):
    table = evening(
        "add Lurker, hidden, Grit 6161, fang (d6), init 30",
        "add Ana, pc, Grit 14, DEX 12, heavy armor, axe d8, init 18",
        "add Ogre, Grit 7373, Defense 5151, maul (d8), Morale 4242, init 9191",
        "o init 3",
        "o note covets the crown",
        "a note is a changeling",
        "note the bridge is rotten",
    )
    ana = table.phone("Ana")
    table.type(" ", "Lurker is up")
    table.type("a is marked until end of l\radd 2 lurker\r", "Lurker 3")
    table.type("a\r", "Lurker attacks Ana")
    expect(ana.locator("#you")).to_contain_text("marked")
    expect(ana.locator("h1")).to_have_text("Not started")
    expect(ana.locator("#question")).to_be_hidden()
    table.type("5\r l\r", "Ana attacks Lurker")
    expect(ana.locator("#question h2")).to_have_text("Your roll")
    table.type("4\ro -2\ro>a\r", "Ogre attacks Ana")
    expect(ana.locator("#question")).to_contain_text("Ogre attacks you")
    expect(ana.locator("#order li")).to_have_text([re.compile("Ana9/14"), re.compile("Ogrehurt$")])
    sent = re.sub(
        r'"id":"[^"]*"', "", ana.evaluate("heard.join()") + ana.request.get(f"{table.url}state").text()
    )
    secrets = "Lurker|fang|6161|737[13]|5151|4242|9191|maul|crown|changeling|rotten|HIT|%"
    assert "Ogre" in sent and re.findall(secrets, sent) == []


# The boxes that the texts really paint in, less whatever an ancestor cuts off or scrolls away.
OVERLAPS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), boxes = [], faults = [];
  while (walker.nextNode()) {
    const range = document.createRange(), text = walker.currentNode.data.trim();
    range.selectNode(walker.currentNode);
    for (let { left, right, top, bottom } of text ? range.getClientRects() : []) {
      [top, bottom] = [top + (bottom - top) / 5, bottom - (bottom - top) / 5];
      for (let it = walker.currentNode.parentElement; it; it = it.parentElement) {
        const style = getComputedStyle(it), box = it.getBoundingClientRect();
        if (style.textOverflow === "ellipsis") right = Math.min(right, box.right);
        if (style.overflowY === "auto")
          [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
      }
      if (bottom <= top) continue;
      if (left < 0 || right > innerWidth || bottom > innerHeight) faults.push(`${text} leaves the window`);
      const beside = boxes.filter((it) => it.range !== range && top < it.bottom && it.top < bottom);
      for (const it of beside.filter((it) => left + 1 < it.right && it.left + 1 < right))
        faults.push(`${text} is over ${it.text}`);
      boxes.push({ left, right, top, bottom, text, range });
    }
  }
  return faults;
}"""
LONG = "Sworn Gatekeeper of the Drowned Abbey"


@pytest.mark.parametrize("count", [4, 12, 40])
def test_the_page_fits_any_table(evening, count, tmp_path):
    foes = f"add {count - 2} {LONG}, Grit 5", "s* is prone, frightened, 2 rounds"
    table = evening("add Ana, pc, Grit 9", "add Bor, pc, Grit 9", *foes, "house turns sides", "next", "next")
    page = table.phone()
    tap(page, "Just watch")
    page.reload()
    expect(page.locator("h1")).to_contain_text(f"{LONG} 2 are up" if count == 4 else f"×{count - 2} are up")
    expect(page.locator("#pick")).to_be_hidden()
    for width, height in ((375, 667), (932, 430), (1280, 720), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        page.screenshot(path=tmp_path / f"{width}.png")
        assert page.evaluate(OVERLAPS) == [], width
    assert page.evaluate("(main => main.scrollHeight <= main.clientHeight)(document.querySelector('main'))")


def test_a_double_tap_sends_once_and_shows_no_complaint(evening):
    table = evening(*HUNT, "w>b")
    bor = table.phone("Bor")
    bor.get_by_role("button", name="Dodge").dblclick()
    table.gm.wait_for("Bor's phone: Dodge")
    expect(bor.locator("#question")).to_contain_text("Sent to the GM")
    expect(bor.locator("#notice")).to_be_hidden()


def test_a_hidden_tab_gives_up_its_stream(evening):
    table = evening(*HUNT)
    page = table.phone("Ana")
    table.gm.wait_for("1 phone")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    table.gm.wait_for("0 phones")


def test_a_player_whose_pc_has_left_is_told_so(evening):
    table = evening(*HUNT)
    page = table.phone("Bor")
    table.type("b remove\r", "Bor")
    expect(page.locator("#you")).to_contain_text("not in this fight")


def test_a_total_and_a_death_save_are_sent_from_the_page(evening):
    assert tracker("play", "hunt", "--rules", "5e", typed="add Ana, pc, AC 15, HP 9").returncode == 0
    table = evening("add Imp, AC 12, HP 20", "next", "i")
    ana = table.phone("Ana")
    for total in ("17", "6"):
        expect(ana.get_by_role("button", name="Natural")).to_have_count(2 if total == "17" else 0)
        ana.get_by_label("Total").fill(total)
        tap(ana, "Send")
        table.gm.wait_for(f"Ana's phone: {total} in all ·")
        table.type("\r", "damage to Imp" if total == "17" else "14/20")
    table.type("a -9\r  ", "Death save?")
    tap(ana, "Yes")
    table.gm.wait_for("death save? Yes")
