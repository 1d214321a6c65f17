"""A program on a real pty, and the screen that it draws."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

_PATIENCE = 180  # seconds; it only ends a hang, so it is far above what a slow machine needs


class Terminal:
    def __init__(self, command, size=(80, 24), **env):
        self._pty, child = pty.openpty()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self.output = bytearray()
        self._drawn = 0
        self._set_size(size)
        inherited = {
            name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        self.process = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, start_new_session=True,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"} | env,
        )  # fmt: skip
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._pty)

    def _set_size(self, size):
        fcntl.ioctl(self._pty, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))

    def resize(self, size):
        self._screen.resize(size[1], size[0])
        self._set_size(size)
        self.process.send_signal(signal.SIGWINCH)

    def send(self, keys):
        data = keys.encode()
        while data:
            data = data[os.write(self._pty, data[:512]) :]
            if data:
                self.read(0)  # or both sides could wait on a full buffer

    def read(self, timeout):
        """Whether anything came."""
        if not select.select([self._pty], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self._pty, 1 << 16)
        except OSError:
            return False
        self.output += data
        return bool(data)

    @property
    def text(self):
        self._stream.feed(bytes(self.output[self._drawn :]))
        self._drawn = len(self.output)
        rows = (self._screen.buffer[y] for y in range(self._screen.lines))
        return "\n".join("".join(row[x].data for x in range(self._screen.columns)) for row in rows)

    @property
    def cells(self):
        """Each has its character as `data`, and its colours as `fg` and `bg`."""
        return [cell for row in self._screen.buffer.values() for cell in row.values()] if self.text else []

    def wait_until(self, holds):
        deadline = time.monotonic() + _PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"It never happened. The screen:\n{self.text}"
            if not self.read(0.05):
                time.sleep(0.01)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def exit_status(self):
        self.wait_until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode
