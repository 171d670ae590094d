"""ROS 2's message classes, made from the definitions in the `rosbags` package."""

from array import array
from functools import cache
from typing import Any

from rosbags.interfaces import Nodetype
from rosbags.typesys import Stores, get_typestore

DEFINITIONS: Any = get_typestore(Stores.ROS2_JAZZY).fielddefs


@cache
def message(name: str) -> Any:  # noqa: ANN401
    """As with the real class, a field must exist and be given a value of its own type."""
    fields = {field: _maker(*kind) for field, kind in DEFINITIONS[name][1]}

    class Message:
        def __init__(self, **values: object) -> None:
            vars(self).update({field: make() for field, make in fields.items()})
            for field, value in values.items():
                setattr(self, field, value)

        def __setattr__(self, field: str, value: object) -> None:
            if type(value) is not type(getattr(self, field)):
                raise TypeError(f"{name}.{field} can't be {value!r}")
            vars(self)[field] = value

    return Message


def _maker(node: Nodetype, detail: Any) -> Any:  # noqa: ANN401
    if node == Nodetype.NAME:
        return message(detail)
    if node == Nodetype.SEQUENCE:
        assert detail[0][1][0] == "float32"
        return lambda: array("f")
    return str if detail[0] == "string" else float if detail[0].startswith("float") else int
