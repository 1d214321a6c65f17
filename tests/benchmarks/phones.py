"""The GM's keys, with phones on loopback."""

import re
import time
from contextlib import ExitStack

from tests.benchmarks.timing import APP, launch, press, report, report_typing, settle
from tests.phones.phone import Phone

PHONES = 8
PCS = ("Ana", "Bor", "Cyr", "Dee")


def measure_phones(folder):
    """The phones read nothing while the keys are timed, as if all had stalled."""
    command = [APP, "--host", "127.0.0.1", "--port", "0"]
    with launch(command, b"next turn", folder)[0] as app, ExitStack() as stack:
        app.send("phones renew\r")  # which frees the PCs that an earlier measurement picked
        app.wait_for("Players")
        settle(app)
        phones = [Phone(re.search(r"http://\S+", app.text)[0]) for _ in range(PHONES)]
        for phone, name in zip(phones, PCS, strict=False):
            phone.pick(name)
        press(app, "q")
        streams = [stack.enter_context(phone.open("events")) for phone in phones]
        report(
            "A phone, at its slowest", max(time_to_a_phone(app, streams[0], n) for n in range(15)), 250, " ms"
        )
        report_typing(folder, app, f", {PHONES} phones")
        start = time.perf_counter()
        app.send("\x11")
        app.exit_status()
        report("Quitting with phones", time.perf_counter() - start, 1, " s")


def time_to_a_phone(app, stream, number):
    press(app, f'a is "seen{number}x"')
    start = time.perf_counter()
    app.send("\r")
    while f"seen{number}x".encode() not in stream.readline():
        pass
    took = (time.perf_counter() - start) * 1000
    settle(app)
    press(app, "\x1a")
    return took
