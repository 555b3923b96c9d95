"""The `regicide` command on a pseudo-terminal, as a person would run it."""

import os
import pty
import re
import select
import shlex
import subprocess
import termios

from tests.cli.support import COMMAND
from tests.server.support import PATIENCE

PROMPT = re.compile(r"(?:^|\n)((?:You|Partner|The|Enter|Players|Who)[^\n]*): \Z")


class Terminal:
    def __init__(self, line, cwd, size=(24, 80)):
        self._master, slave = pty.openpty()
        termios.tcsetwinsize(slave, size)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
        self.process = subprocess.Popen([*COMMAND, *shlex.split(line)], cwd=cwd, **streams)
        os.close(slave)
        self.shown = ""
        """Since the last line was typed."""

    def prompt(self):
        """Waits for the next question, and returns it; None if the command ends first."""
        while not (asked := PROMPT.search(self.shown)) or self._has_more(0.002):
            assert self._has_more(PATIENCE), self.shown
            try:
                data = os.read(self._master, 65536)
            except OSError:
                data = b""
            if not data:
                return None
            self.shown += data.decode().replace("\r\n", "\n")
        return asked[1]

    def type(self, line):
        self.shown = ""
        os.write(self._master, f"{line}\n".encode())
        return self.prompt()

    def _has_more(self, seconds):
        return bool(select.select([self._master], [], [], seconds)[0])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
