"""How new text is read: by the settings of the call, and by the folder's fields where the call names none."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bowcli.config.settings import InputSettings


def with_fields_of(folder: InputSettings, call: InputSettings, given: Collection[str]) -> InputSettings:
    """Add the folder's fields to the settings of a call, which set the keys in `given` itself.

    >>> folder = InputSettings(text_field=("body",), label_field="topic", encoding="cp949")
    >>> new = with_fields_of(folder, InputSettings(label_field="stars"), ["input.label_field"])
    >>> new.text_field, new.label_field, new.encoding, sorted(new.inherited)
    (('body',), 'stars', 'utf-8', ['text_field'])
    """

    def carries_over(name: str | None) -> bool:
        # A column's number means nothing in a file that is laid out in another way.
        return name is not None and (not name.isdecimal() or folder.header == call.header)

    fields: dict[str, Any] = {
        "text_field": all(map(carries_over, folder.text_field)) and folder.text_field,
        "id_field": carries_over(folder.id_field) and folder.id_field,
        # The name of the folder that new files happen to be in is no label.
        "label_field": carries_over(folder.label_field)
        and folder.label_field != "folder"
        and folder.label_field,
        "keep_fields": tuple(
            name for name in folder.keep_fields if carries_over(name) and name not in ("id", "label")
        ),
    }
    inherited = {
        name: value
        for name, value in fields.items()
        if value and value != getattr(call, name) and f"input.{name}" not in given
    }
    return replace(call, **inherited, inherited=frozenset(inherited)) if inherited else call
