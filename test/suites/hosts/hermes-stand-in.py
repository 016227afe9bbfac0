"""Loads the installed plugin with a stand-in for Hermes, and makes the calls that stdin lists."""

import asyncio
import json
import sys
from pathlib import Path
from types import SimpleNamespace

script = json.load(sys.stdin)
callbacks = {}
ctx = SimpleNamespace(register_hook=callbacks.__setitem__)
if script.get("hasCommands", True):
    ctx.register_command = lambda name, handler, **_: callbacks.update(
        {f"/{name}": lambda text: asyncio.run(handler(text))}
    )
if "sessionCwd" in script:
    ctx.session_cwd = lambda: script["sessionCwd"]
if script.get("isBackgroundReview"):
    sys.modules["tools.skill_provenance"] = SimpleNamespace(is_background_review=lambda: True)

sys.path.insert(0, str(Path.home() / ".hermes/plugins"))
__import__("qgate").register(ctx)
json.dump([callbacks[name](**arguments) for name, arguments in script["calls"]], sys.stdout)
