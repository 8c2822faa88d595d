"""Pickles that carry a version."""

from __future__ import annotations

import pickle
from types import MemberDescriptorType
from typing import Any

VERSION = 3


class Versioned:
    """Pickles as ``(VERSION, state)``, where the state holds only plain values and arrays.

    Every older form keeps opening, so `_restore` must do without the keys that later forms added.
    """

    __slots__ = ()

    def _state(self) -> dict[str, Any]:
        raise NotImplementedError

    def _restore(self, state: dict[str, Any]) -> None:
        restore_attributes(self, state)

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return VERSION, self._state()

    def __setstate__(self, pickled: tuple[int, dict[str, Any]]) -> None:
        version, state = pickled
        if not 1 <= version <= VERSION:
            raise pickle.UnpicklingError(
                f"this {type(self).__name__} was pickled in form {version}, but this leewave "
                f"reads forms up to {VERSION}; upgrade leewave"
            )
        self._restore(state)


def added_attributes(value: object, base: type) -> dict[str, Any]:
    """What an instance holds besides the slots of `base`, in a subclass's slots or its dict."""
    slots = [
        name
        for cls in type(value).__mro__
        if cls is not base
        for name, member in vars(cls).items()
        if isinstance(member, MemberDescriptorType) and hasattr(value, name)
    ]
    return {**getattr(value, "__dict__", {}), **{name: getattr(value, name) for name in slots}}


def restore_attributes(value: object, attributes: dict[str, Any]) -> None:
    for name, attribute in attributes.items():
        object.__setattr__(value, name, attribute)
