"""The options that `world import` and `new` share."""

from typing import Annotated

import typer

from warsim.cli.options import flag

Around = Annotated[
    str | None,
    typer.Option("--around", metavar="NAME", help="Keep the 30 steadings nearest to this one."),
]
States = Annotated[
    list[str] | None,
    typer.Option("--state", metavar="NAME", help="Keep this state. Repeat it for several."),
]
Largest = Annotated[
    int | None,
    typer.Option("--largest", metavar="N", help="Keep the N largest; with --around, near there."),
]
Invent = Annotated[bool, flag("--invent", "Make up Resources, Needs and grudges, marked as such.")]
KmPerRation = Annotated[
    float | None,
    typer.Option("--km-per-ration", metavar="KM", help="A day's march. Without it, 30."),
]
WorldTitle = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="What to call the world.")
]
