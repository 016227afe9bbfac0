"""What the plugin asks of Hermes. Versions differ, so each feature is looked for before use."""

import os
import sys
from collections.abc import Callable
from typing import Protocol


class Context(Protocol):
    """The part of Hermes's plugin context that every version has."""

    def register_hook(self, name: str, callback: Callable[..., object], /) -> object: ...


def working_folder(ctx: Context) -> str:
    """Where this session works. One gateway process serves sessions in many folders."""
    folder = (
        _ask(ctx, "session_cwd")
        or _ask(sys.modules.get("agent.runtime_cwd"), "resolve_agent_cwd")
        or os.environ.get("TERMINAL_CWD", "")
    )
    return os.path.abspath(os.path.expanduser(str(folder)))


def is_for_a_person(platform: object) -> bool:
    """False for a subagent, whose work is judged with its parent's, and for housekeeping."""
    # The background review of memory and skills borrows the person's session id and platform.
    is_review = _ask(sys.modules.get("tools.skill_provenance"), "is_background_review")
    return platform not in ("subagent", "curator") and not is_review


def hides_replacement(ctx: Context, platform: object) -> bool:
    """Whether this is a terminal that has streamed the answer, and will not show it again."""
    if hasattr(ctx, "session_cwd"):  # A version this new prints the replacement.
        return False
    settings = getattr(sys.modules.get("cli"), "CLI_CONFIG", {})
    return platform == "cli" and bool(settings.get("display", {}).get("streaming"))


def _ask(owner: object, name: str) -> object:
    method = getattr(owner, name, None)
    return method() if callable(method) else None
