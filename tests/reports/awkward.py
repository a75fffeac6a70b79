"""A small world at war whose every word could be taken for markup."""

import json

NAMES = (
    "<script>window.hacked=1</script>",
    "</script><img src=x onerror=window.hacked=1>",
    'Salt & "Pepper" \'s <!-- $data',
    "[Link](x) | *bold* `code` #tag",
    "東京 قلعة Ünter",
)
ESCAPE = "Red\x1b[31m\u202e"


def awkward_world():
    def said(words):
        return json.dumps(words, ensure_ascii=False)

    blocks = [f"name = {said(NAMES[1])}"]
    for number, name in enumerate(NAMES):
        tags = "Legion, Resource (<b>ore</b>)" if number % 2 else "Guard, Need (<i>rope</i>)"
        blocks.append(
            f'[[steading]]\nname = {said(name)}\nsize = "town"\ntags = "{tags}"\n'
            f"notes = {said(name)}"
        )
    blocks.append(
        f'[[force]]\nname = "<svg onload=hacked=1>"\nscale = "army"\nat = {said(NAMES[2])}\n'
        f"enmity = [{said(NAMES[0])}, {said(NAMES[3])}]"
    )
    return "\n\n".join(blocks)


def begin_awkward(warsim, folder):
    (folder / "awkward.toml").write_text(awkward_world(), encoding="utf-8")
    warsim("new", "awkward.toml", "--seed", 3, "-j", "journals/awkward.warsim")
    warsim("order", "<svg onload=hacked=1>", "attack", NAMES[0])
    warsim("advance", 3)
    warsim("note", f"{ESCAPE} {NAMES[1]}")
