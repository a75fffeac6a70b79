"""Writing a file for the GM, without ever losing one of theirs."""

import os
from pathlib import Path
from typing import Annotated

import typer

from warsim.campaign.locate import expanded
from warsim.cli.options import flag
from warsim.errors import Refusal

OutputFile = Annotated[
    str | None, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")
]
Force = Annotated[bool, flag("--force", "Replace the file if it is already there.")]

SQLITE = b"SQLite format 3"


def write_new(typed: str, text: str, force: bool) -> Path:
    """The file appears whole or not at all. Not even --force replaces a journal."""
    path = expanded(typed)
    if path.is_dir():
        raise Refusal(f"{path} is a folder.", "Name a file in it.")
    if path.exists():
        if not force:
            raise Refusal(f"{path} is already there.", "Pick another name with -o, or add --force.")
        if not path.is_file():
            raise Refusal(f"{path} is not an ordinary file.", "Pick another name with -o.")
        with path.open("rb") as old:
            if old.read(len(SQLITE)) == SQLITE:
                raise Refusal(f"{path} is a journal.", "Pick another name with -o.")
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_text(text, encoding="utf-8", newline="\n")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(
            f"{path} cannot be written: {error.strerror}.", "Try another place."
        ) from None
    return path
