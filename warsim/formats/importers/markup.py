"""Markdown's and a wiki's marks, taken off the words that they dress."""

import re

_LINK = re.compile(
    r"\[\[(?>(?:[^\[\]|#/]*+/)*)([^\[\]|#]++)[^\[\]]*+\]\]|\[([^\[\]]++)\]\([^()\s]*+\)"
)
_BREAK = re.compile(r"<br\s*+/?>", re.IGNORECASE)
_HTML = re.compile(r"</?(?:b|i|u|p|em|strong|span|div|li|ul|a)(?:\s[^<>]*+)?>", re.IGNORECASE)
_STRUCK = re.compile(r"~~[^~]++~~")
_EMPHASIS = re.compile(r"(?<!\\)\*++|`++|'''|(?<![^\W_])_++|(?<!_)_++(?![^\W_])")
_ESCAPED = re.compile(r"\\([^\w\s])")


def unmarked(text: str) -> str:
    """What is struck out is gone."""
    text = _LINK.sub(lambda link: (link[1] or link[2]).rstrip("\\"), text)
    text = _HTML.sub("", _BREAK.sub("; ", _STRUCK.sub("", text)))
    text = _ESCAPED.sub(r"\1", _EMPHASIS.sub("", text))
    return text.replace("&amp;", "&").replace("&nbsp;", " ").strip().removesuffix("\\")
