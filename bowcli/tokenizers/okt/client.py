"""The JVM's process, started when the first new word turns up.

In a process of its own, Java cannot take our signals, print over our output, hang a fork, or leak one
config's user words into the next.
"""

import json
import os
import subprocess
import sys
import tempfile
import weakref
from contextlib import suppress
from typing import Any

from bowcli.errors import BowError
from bowcli.tokenizers.okt import java

_SCRIPT = os.path.join(os.path.dirname(__file__), "server.py")


class Server:
    def __init__(self, options: dict[str, Any], threads: int) -> None:
        self._options = {**options, "threads": threads}
        self._process: subprocess.Popen[bytes] | None = None
        self._owner = 0

    def analyze(self, words: list[str]) -> list[str]:
        # A forked child must not share its parent's pipes.
        if self._process is None or self._owner != os.getpid():
            self._start()
        if (analyses := self._ask(words)) is None:
            raise BowError(
                f"Okt's Java process died: {self._last_words()} If memory ran short, lower --jobs."
            )
        return list(analyses)

    def _start(self) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._owner = os.getpid()
        self._process = subprocess.Popen(
            [sys.executable, "-P", _SCRIPT],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=java.environment(),
            start_new_session=True,
        )
        self._stop = weakref.finalize(self, _stop, self._process, self._log)
        if self._ask(self._options) is None:
            raise BowError(java.missing(self._last_words()))

    def _ask(self, message: Any) -> Any:
        """The reply, or None if the process has gone."""
        process, self._process = self._process, None  # stays None if a signal cuts the exchange short
        assert process and process.stdin and process.stdout
        with suppress(BrokenPipeError):
            process.stdin.write(json.dumps(message, ensure_ascii=False).encode() + b"\n")
            process.stdin.flush()
        reply = process.stdout.readline()
        if not reply.endswith(b"\n"):
            return None
        self._process = process
        return json.loads(reply)

    def _last_words(self) -> str:
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        self._stop()
        return " ".join(lines[-2:])[-400:] or "it was killed."


def _stop(process: subprocess.Popen[bytes], log: Any) -> None:
    with suppress(BrokenPipeError), process, log:
        process.kill()
