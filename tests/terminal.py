"""The real `warsim` command in a process of its own: on pipes, or on a pseudo-terminal."""

import os
import re
import select
import struct
import subprocess
import sys
import time

import pytest

COMMAND = [sys.executable, "-m", "warsim"]
PATIENCE = 60
"""Seconds before a command is taken to have hung."""

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")


def environment(**changes):
    """Ours, without whatever would steer the command."""
    steering = {"WARSIM_JOURNAL", "NO_COLOR", "COLUMNS", "LINES", "PYTHONIOENCODING"}
    kept = {name: value for name, value in os.environ.items() if name not in steering}
    return {**kept, "TERM": "xterm", "PYTHONUTF8": "1", **changes}


def spawn(*args, env=None, **options):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    words = [*COMMAND, *map(str, args)]
    return subprocess.Popen(words, env=environment(**env or {}), **{**pipes, **options})


def finish(process):
    """Its exit status, and the bytes of its output and its errors."""
    with process:
        try:
            out, err = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    return process.returncode, out, err


class Terminal:
    """`with Terminal("replay", "--step") as screen: screen.expect("Press"); screen.send("q")`."""

    def __init__(self, *args, columns=80, env=None):
        if os.name != "posix":
            pytest.skip("needs a pseudo-terminal")
        import fcntl
        import pty
        import termios

        def take_control():
            # Without this, Ctrl-C would send no signal, and /dev/tty would be the tester's own.
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        self._keyboard, screen = pty.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), screen)
        self._process = spawn(
            *args, env=env, start_new_session=True, preexec_fn=take_control, **streams
        )
        os.close(screen)
        self._bytes, self._seen = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._keyboard)

    @property
    def raw(self):
        """All that has been printed, escape codes included."""
        return self._bytes.decode(errors="replace").replace("\r\n", "\n")

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;]*m", "", self.raw)

    def expect(self, words):
        """Waits for these words, however wrapped. Gives what was printed since the last wait."""
        pattern = re.compile(r"\s+".join(map(re.escape, words.split())))
        while not (found := pattern.search(self.text, self._seen)):
            assert self._read(), f"{words!r} never came:\n{self.text}"
        start, self._seen = self._seen, found.end()
        return self.text[start : self._seen]

    def send(self, keys):
        os.write(self._keyboard, keys.encode())

    def interrupt(self):
        """Ctrl-C at a prompt. Python misses one that lands just before it starts to read."""
        self.send("\x03")
        try:
            self._process.wait(5)
        except subprocess.TimeoutExpired:
            self.send("\x03")

    def press(self, key):
        """For a prompt that takes one key: it drops whatever is typed before it is listening."""
        import termios

        deadline = time.monotonic() + PATIENCE
        while termios.tcgetattr(self._keyboard)[3] & termios.ICANON:
            assert time.monotonic() < deadline, f"nothing waits for a key:\n{self.text}"
            time.sleep(0.005)
        self.send(key)

    def wait(self):
        """Reads to the end, and gives the exit status."""
        while self._read():
            pass
        return self._process.wait(PATIENCE)

    def _read(self):
        assert select.select([self._keyboard], [], [], PATIENCE)[0], f"it hangs:\n{self.text}"
        try:
            more = os.read(self._keyboard, 65536)
        except OSError:  # How Linux says that the other end has closed.
            more = b""
        self._bytes += more
        return bool(more)
