"""Commands that make things to hand round: the atlas and the chronicle."""

import typer

app = typer.Typer()
PANEL = "Share"
