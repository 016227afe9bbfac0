"""Runs qgate, as `qgate init --host hermes` described it in installation.json."""

import json
import subprocess
from pathlib import Path
from typing import Any

# The installer leaves room for both of these inside Hermes's own time-out.
_PAST_DEADLINE_SECONDS = 10
_WIND_UP_SECONDS = 5


class QgateError(Exception):
    """qgate gave no usable reply."""


def call_hook(payload: dict[str, object]) -> dict[str, str]:
    """qgate's reply to an event: any of `context`, `feedback`, `text` and `message`."""
    deadline = str(_installation()["deadlineMs"])
    reply = call(["hook", "hermes", "--deadline", deadline], stdin=json.dumps(payload))
    return {key: value for key, value in reply.items() if isinstance(value, str)}


def call(arguments: list[str], *, stdin: str = "", cwd: str = "/") -> Any:
    """The JSON that a command prints. Its exit code is an outcome, which that repeats."""
    installation = _installation()
    timeout = installation["deadlineMs"] / 1000 + _PAST_DEADLINE_SECONDS
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*installation["qgate"], *arguments], cwd=cwd, stdin=pipe, stdout=pipe, stderr=pipe
    ) as process:
        try:
            stdout, _ = process.communicate(stdin.encode(), timeout)
        except subprocess.TimeoutExpired:
            raise QgateError(f"no reply within {timeout:.0f} s") from None
        finally:
            _end(process)
    try:
        reply = json.loads(stdout)
    except ValueError:
        raise QgateError(f"exit code {process.returncode}, and no reply") from None
    if isinstance(reply, dict) and "error" in reply:
        raise QgateError(reply["error"]["message"])
    return reply


def _installation() -> Any:
    # Read at each call, so that a running gateway follows a new `qgate init`.
    return json.loads(Path(__file__).with_name("installation.json").read_bytes())


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Asks first, since only qgate can end the gates that it started."""
    process.terminate()
    try:
        process.wait(_WIND_UP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
