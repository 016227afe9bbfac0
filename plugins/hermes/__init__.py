"""Relays Hermes Agent's turns to qgate, which makes every decision."""

from .command import USAGE, handle
from .hermes import Context
from .turns import Turns


def register(ctx: Context) -> None:
    """Called by Hermes when it loads the plugin."""
    turns = Turns(ctx)
    # A Hermes that does not know a hook logs a warning, and never calls it.
    ctx.register_hook("pre_llm_call", turns.pre_llm_call)
    ctx.register_hook("pre_verify", turns.pre_verify)
    # Not with `hold_stream`, which withholds the answer for good if the callback is late.
    ctx.register_hook("transform_llm_output", turns.transform_llm_output)
    ctx.register_hook("post_llm_call", turns.post_llm_call)
    if register_command := getattr(ctx, "register_command", None):
        register_command(
            "qgate",
            handle,
            description="List, approve or reject what waits for your decision",
            args_hint=USAGE,
        )
