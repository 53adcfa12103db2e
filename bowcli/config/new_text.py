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

    def carries_over(name: str) -> bool:
        # Where a file names its columns, another file's column number would pick one by chance.
        return not name.isdecimal() or not (folder.header or call.header)

    fields: dict[str, Any] = {
        "keep_fields": tuple(
            name for name in folder.keep_fields if carries_over(name) and name not in ("id", "label")
        )
    }
    if all(map(carries_over, folder.text_field)):
        fields["text_field"] = folder.text_field
    if folder.id_field and carries_over(folder.id_field):
        fields["id_field"] = folder.id_field
    # The name of the folder that new files happen to be in is no label.
    if folder.label_field and carries_over(folder.label_field) and folder.label_field != "folder":
        fields["label_field"] = folder.label_field
    inherited = {
        name: value
        for name, value in fields.items()
        if value != getattr(call, name) and f"input.{name}" not in given
    }
    return replace(call, **inherited, inherited=frozenset(inherited)) if inherited else call
