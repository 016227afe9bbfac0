"""The /qgate slash command."""

import asyncio
import re
from typing import Any

from .qgate import call

USAGE = "[approve|reject ID [NOTE]]"


async def handle(raw_args: str) -> str:
    """Works in a thread, since the gateway calls this on the loop that serves every chat."""
    try:
        lines = await asyncio.to_thread(_run, raw_args)
    except Exception as fault:  # The gateway would log it, and tell the person nothing.
        lines = [f"qgate: {fault}"]
    # Tasks and issues hold an agent's words, and Hermes's terminal obeys control codes.
    return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", line) for line in lines)


def _run(raw_args: str) -> list[str]:
    match raw_args.split(maxsplit=2):
        case [] | ["list" | "approvals"]:
            return _list()
        case [("approve" | "reject") as verb, request_id, *note]:
            return _answer(verb, request_id, note)
        case _:
            return [f"Usage: /qgate {USAGE}"]


def _list() -> list[str]:
    lines = []
    for request in call(["approvals", "--json"]):
        lines += [f"{request['id']}: {request['task'] or request['reason']}", *_issues(request)]
    return [*lines, f"Decide with /qgate {USAGE}"] if lines else ["Nothing waits for you."]


def _answer(verb: str, request_id: str, note: list[str]) -> list[str]:
    # After `--` and `=`, nothing that the person typed can be read as an option.
    request = call(["approvals", "--json", "--", request_id])
    result = call(
        [verb, "--json", *(f"--note={text}" for text in note), "--", request["id"]],
        cwd=request["project"] if verb == "approve" and request["attempt"] else "/",
    )
    if "outcome" not in result:
        return [f"{result['status'].capitalize()} {result['id']}."]
    failed = [check["name"] for check in result["checks"] if check["status"] == "fail"]
    return [
        f"Approved {request['id']}. The change was checked again: {result['outcome']}.",
        *(f"- {name} failed" for name in failed),
        *_issues(result),
    ]


def _issues(subject: Any) -> list[str]:
    return [f"- [{issue['severity']}] {issue['message']}" for issue in subject["issues"]]
