"""The one kind of error that a GM is meant to see."""


class Refusal(Exception):
    """Something was not done, and nothing changed. `hint` says what to do about it."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message} {self.hint}".strip()
