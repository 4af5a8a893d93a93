"""What the test runners share: calling a command, and failing with a report."""

import os
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

TIME_LIMIT_SECONDS = 600


class Failure(Exception):
    """Carries the report of a failed test."""


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: bytes
    stderr: bytes

    def require_status(self, wanted: int, what: str) -> None:
        if self.status != wanted:
            raise Failure(f"{what}: status {self.status}, want {wanted}\n{decode(self.stderr)}")


def decode(output: bytes) -> str:
    return output.decode(errors="backslashreplace")


def call(command: Sequence[str | Path], folder: Path | str, merges: bool = False) -> Outcome:
    """If it merges, stderr goes into stdout."""
    with subprocess.Popen(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT if merges else subprocess.PIPE,
        start_new_session=True,
    ) as child:
        try:
            stdout, stderr = child.communicate(timeout=TIME_LIMIT_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGKILL)
            raise Failure(f"no result after {TIME_LIMIT_SECONDS} s") from None
    return Outcome(child.returncode, stdout, stderr or b"")
