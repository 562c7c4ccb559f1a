"""A starter bot for Hushfire. docs/bots.md describes the protocol.

    hushfire spectate yard --blue-bot "python3 examples/bot.py"

It changes one thing: whoever has a shot fires at the weakest enemy in range. Everyone else gets no command, and so
thinks for himself.
"""

import json
import math
import sys
from typing import Any

Json = dict[str, Any]


def in_range(unit: Json, enemy: Json) -> bool:
    return bool(math.dist((unit["x"], unit["y"]), (enemy["x"], enemy["y"])) <= unit["range"])


def command_for(unit: Json, enemies: list[Json]) -> Json | None:
    """One unit's command, or None to leave him to the built-in AI."""
    # One who is aiming will fire by himself, and one who is aimed at should be left to duck.
    is_aimed_at = any(enemy["aim"] and enemy["aim"].get("target") == unit["id"] for enemy in enemies)
    if unit["state"] != "active" or unit["aim"] or is_aimed_at or unit["rounds"] == 0:
        return None
    targets = [enemy for enemy in enemies if in_range(unit, enemy)]
    if not targets:
        return None
    weakest = min(targets, key=lambda enemy: enemy["health"])
    # If there is no clear line this is refused, and he thinks for himself after all.
    return {"unit": unit["id"], "do": "shoot", "target": weakest["id"]}


def commands_for(tick: Json) -> list[Json]:
    in_sight = [enemy for enemy in tick["enemies"] if enemy["seen"] == tick["tick"]]
    commands = [command_for(unit, in_sight) for unit in tick["units"]]
    return [command for command in commands if command]


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "tick":
            # Without the flush, the answer would wait in a buffer and the game would wait for it.
            print(json.dumps({"commands": commands_for(message)}), flush=True)


if __name__ == "__main__":
    main()
