"""Asking the GM. Prompts go to standard error, and answers can come from a pipe."""

import sys

import typer


def wait_for_key(prompt: str) -> bool:
    """Whether to go on. From a pipe a line counts as a key, and the end of input as "go on"."""
    if not sys.stdin or not sys.stdin.isatty():
        return not sys.stdin or sys.stdin.readline().strip().lower() != "q"
    print(prompt, end="", file=sys.stderr, flush=True)
    try:
        return typer.getchar().lower() != "q"
    except EOFError:
        return False
    finally:
        print(f"\r{' ' * len(prompt)}\r", end="", file=sys.stderr, flush=True)
