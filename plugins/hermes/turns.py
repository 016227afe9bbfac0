"""The four hooks of a turn."""

import contextlib
import logging
import sys
import uuid

from .hermes import Context, hides_replacement, is_for_a_person, working_folder
from .qgate import call_hook

_RULE = "\n\n---\n\n"
_logger = logging.getLogger(__name__)


class Turns:
    """Each hook takes any keywords, since Hermes adds some with most releases."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._unnamed_session = uuid.uuid4().hex
        # The answer is the only way to reach the person, so earlier messages wait for it.
        self._messages: dict[str, list[str]] = {}

    def pre_llm_call(self, user_message: object = "", **turn: object) -> dict[str, str] | None:
        context = self._relay("pre_llm_call", turn, prompt=_text_of(user_message)).get("context")
        return {"context": context} if context else None

    def pre_verify(self, **turn: object) -> dict[str, str] | None:
        feedback = self._relay("pre_verify", turn).get("feedback")
        return {"action": "continue", "message": feedback} if feedback else None

    def transform_llm_output(self, response_text: str = "", **turn: object) -> str | None:
        if not is_for_a_person(turn.get("platform")):
            return None
        reply = self._relay("transform_llm_output", turn, answer=response_text)
        text = reply.get("text", response_text)
        if response_text not in text:
            text = response_text + _RULE + text
        messages = self._messages.pop(self._session(turn), [])
        if fault := reply.get("fault"):
            messages.append(f"qgate: this answer is unverified ({fault}). Run `qgate doctor`.")
        for message in messages:
            if message not in text:
                text += _RULE + message
        if text == response_text:
            return None  # Leaves the answer to the next plugin.
        with contextlib.suppress(Exception):  # Raising would cost the text its notice.
            if hides_replacement(self._ctx, turn.get("platform")):
                print(f"\n{_added_to(response_text, text)}\n", file=sys.stderr, flush=True)
        return text

    def post_llm_call(self, **turn: object) -> None:
        self._relay("post_llm_call", turn)

    def _relay(self, hook: str, turn: dict[str, object], **fields: str) -> dict[str, str]:
        if not is_for_a_person(turn.get("platform")):
            return {}
        session = self._session(turn)
        try:
            cwd = working_folder(self._ctx)
            reply = call_hook({"hook": hook, "session": session, "cwd": cwd, **fields})
        except Exception as fault:  # Hermes would log it, and deliver the answer as if it passed.
            _logger.warning("qgate failed at %s: %s", hook, fault)
            return {"fault": str(fault) or type(fault).__name__}
        if "message" in reply and "text" not in reply and hook != "post_llm_call":
            self._messages.setdefault(session, []).append(reply["message"])
        return reply

    def _session(self, turn: dict[str, object]) -> str:
        return str(turn.get("session_id") or self._unnamed_session)


def _text_of(message: object) -> str:
    """A message with attachments is a list of parts. Only its text is passed on."""
    if isinstance(message, list):
        return "\n".join(filter(None, map(_text_of, message)))
    if isinstance(message, dict):
        return _text_of(message.get("text"))
    return message if isinstance(message, str) else ""


def _added_to(answer: str, text: str) -> str:
    if text.startswith(answer + _RULE):
        return text.removeprefix(answer + _RULE)
    return text  # A header ends by saying that the answer follows.
