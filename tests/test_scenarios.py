"""The fights in scenarios/, through `tracker play --json`.

`== RULES: title` starts a fight, `<enter>` is an empty line, `<restart>` quits and resumes,
`<fight NAME>` and `<campaign NAME>` go to another in the same folder, and a line that starts with `?` checks
the reply to the line before it.
"""

import io
import json
from pathlib import Path

import pytest

from tracker.cli import main


def read_fights():
    for path in sorted(Path(__file__).with_name("scenarios").glob("*.txt")):
        for text in f"\n{path.read_text(encoding='utf-8')}".split("\n== ")[1:]:
            heading, *lines = text.splitlines()
            sittings, name, campaign = [[]], "fight", ""
            for line in lines:
                if line == "<restart>":
                    sittings.append([])
                elif line.startswith("<fight "):
                    sittings.append([])
                    name = line.removeprefix("<fight ").removesuffix(">")
                elif line.startswith("<campaign"):
                    sittings.append([])
                    campaign = line.removeprefix("<campaign").removesuffix(">").strip()
                elif line.startswith("?"):
                    sittings[-1][-1][2].append(line[1:].split())
                elif line and not line.startswith("#"):
                    sittings[-1].append(((name, "--campaign", campaign), line.replace("<enter>", ""), []))
            yield pytest.param(heading.partition(":")[0], sittings, id=heading)


def holds(check, reply):
    asking, people = reply["asking"] or {}, {each["id"]: each for each in reply["combatants"]}
    match check:
        case ["turn" | "round" as key, wanted]:
            return str(reply[key]) == wanted
        case ["order", *ids]:
            return list(people) == ids
        case ["flagged", *numbers]:
            return reply["flagged"] == list(map(int, numbers))
        case ["names", *words]:
            return ", ".join(each["name"] for each in people.values()) == " ".join(words)
        case ["varied", pool]:
            return len({each["pools"][pool]["max"] for each in people.values()}) > 1
        case ["ended"]:
            return reply["ended"]
        case ["up", *ids]:
            return reply["up"] == ids
        case ["unsaid", *words]:
            return not holds(["said", *words], reply)
        case ["dice", *sides]:
            return asking.get("dice") == list(map(int, sides))
        case ["asking", kind]:
            return asking.get("kind", "nothing") == kind
        case ["said", *words]:
            return " ".join(words).lower() in " ".join(reply["said"]).lower()
        case ["refused", *words]:
            return bool(reply["error"]) and " ".join(words).lower() in reply["error"].lower()
    return holds_of(
        ({each["name"]: each for each in people.values()} | people)[check[0]], check[1], " ".join(check[2:])
    )


def holds_of(who, what, wanted):
    match what:
        case "down" | "standing":
            return who["down"] == (what == "down")
        case "dead" | "alive":
            return who["dead"] == (what == "dead")
        case "out" | "present":
            return bool(who["out"]) == (what == "out")
        case "hidden":
            return who["hidden"]
        case "side":
            return who["side"] == wanted
        case "uses":
            name, _, left = wanted.rpartition(" ")
            uses = {thing.casefold(): count for thing, count in who["uses"].items()}
            return uses[name.casefold()] == int(left)
        case "is" | "not":
            return (wanted in who["conditions"]) == (what == "is")
        case "loaded":
            return not who["empty"]
        case "empty":
            return wanted in who["empty"]
        case "name":
            return who["name"] == wanted
        case "init":
            return str(who["initiative"]) == wanted
    pool = who["pools"][what]
    if ".." in wanted:
        least, most = map(int, wanted.split(".."))
        return least <= pool["current"] <= most
    return wanted in (str(pool["current"]), f"{pool['current']}/{pool['max']}")


@pytest.mark.parametrize("restarting", [False, True], ids=["straight", "restarting"])
@pytest.mark.parametrize(("rules", "sittings"), list(read_fights()))
def test_scenario(rules, sittings, restarting, monkeypatch, capsys):
    for steps in [[step] for each in sittings for step in each] if restarting else filter(None, sittings):
        typed = "".join(f"{line}\n" for _, line, _ in steps)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        main(["play", *steps[0][0], "--rules", rules, "--json", "--keep-going"])
        replies = map(json.loads, capsys.readouterr().out.splitlines())
        for (_, line, checks), reply in zip(steps, replies, strict=True):
            assert not reply["error"] or any(check[0] == "refused" for check in checks), (
                line,
                reply["error"],
            )
            assert [check for check in checks if not holds(check, reply)] == [], (line, reply)
