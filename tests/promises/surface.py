"""Every command, with its options, read from the real command line."""

import typer.main

from warsim.cli.main import build


def commands(group=None, prefix=""):
    """Each command's name, with the spellings of its options."""
    found = {}
    for name, command in (group or typer.main.get_command(build())).commands.items():
        if hasattr(command, "commands"):
            found |= commands(command, f"{prefix}{name} ")
        else:
            spellings = (one for param in command.params for one in param.opts)
            found[prefix + name] = sorted(one for one in spellings if one.startswith("-"))
    return found
