"""Exceptions and warnings, and the wording of the readers' settings in them."""

import re
from contextlib import suppress
from typing import Any


class StaleError(ValueError):
    """A field or an index was used after its grid had changed, or with another grid."""


class CostOverflowError(ValueError, OverflowError):
    """A total is too large to be exact: 2**53 for whole costs, float64's range for others."""


class MaskError(TypeError, ValueError):
    """An array has masked items, which could mean anything."""


class ReadingWarning(UserWarning):
    """A file was read, but with something to know, such as a skipped title."""


# The readers name a setting by its flag, and give its value as the command takes it.
_KEYWORDS = {"from": "start", "to": "goal"}
_SWITCHES = {"costs", "inside", "outside", "stack", "thin_walls", "world"}
_REPEATABLE = {"wall", "free", "layer", "start", "goal"}
_NUMERIC = {"wall", "free", "start", "goal", "skip_cols", "threshold", "max_cells"}


def spelled(name: str, value: str | None) -> str:
    """A setting as an argument of `load`, for a message."""
    if value is None and name not in _SWITCHES:
        return f"{_KEYWORDS.get(name, name)}="
    return _typed(_arguments([(name, value)]))


def describe(
    error: Exception, kind: str, settings: list[str], advice: list[list[tuple[str, str | None]]]
) -> None:
    """Give an exception of the compiled half its data, and a line for each likely reading."""
    readings = [_arguments(pairs) for pairs in advice]
    names = tuple(_KEYWORDS.get(name, name) for name in settings)
    vars(error).update(kind=kind, settings=names, advice=readings)
    if readings:
        error.args = ("\ntry: ".join([str(error), *map(_typed, readings)]),)


def refusal(message: str, *settings: str) -> ValueError:
    """An error of the Python half, with the data that the engine's have."""
    error = ValueError(message)
    describe(error, "invalid", list(settings), [])
    return error


def _arguments(pairs: list[tuple[str, str | None]]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for flag, text in pairs:
        name = _KEYWORDS.get(flag, flag)
        value, before = _value(name, text), arguments.get(name)
        if name == "cost":
            value = (before or {}) | value
        elif name in _REPEATABLE and before is not None:
            value = [*before, value] if isinstance(before, list) else [before, value]
        arguments[name] = value
    return arguments


def _value(name: str, text: str | None) -> Any:
    # Advice names no other heights than the map itself.
    if text is None or name == "heights":
        return True
    if name == "lines":
        return tuple(map(int, text.split("..")))
    if name == "cost":
        value, _, cost = text.rpartition("=")
        return {value: _number(cost)}
    return _number(text) if name in _NUMERIC else text


def _number(text: str) -> float | str:
    for kind in (int, float):
        with suppress(ValueError):
            if str(kind(text)) == text:
                return kind(text)
    return text


def _typed(arguments: dict[str, Any]) -> str:
    typed = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
    return re.sub(r"(?<=[=\[ ])(-?inf|nan)(?=[,\]}]|$)", r"float('\1')", typed)
