"""`warsim table`: the heroes' moves."""

import typer

app = typer.Typer()
PANEL = "Run a scene"
