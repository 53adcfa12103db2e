"""manifest.json: its checksum, and the migration of older formats."""

import json
import zlib
from typing import Any

from bowcli.config.settings import BUILTIN_STOPWORDS, DECLARED
from bowcli.config.word_lists import builtin_stopwords
from bowcli.text.versions import FIRST_RULES, RULES

Manifest = dict[str, Any]

_FIRST_RULES_OF_FORMAT_3 = 4


def manifest_bytes(manifest: Manifest) -> bytes:
    text = json.dumps(manifest | {"checksum": _checksum(manifest)}, ensure_ascii=False, indent=2)
    return f"{text}\n".encode(errors="backslashreplace")


def is_intact(manifest: Manifest) -> bool:
    if manifest["format_version"] == 1 and "checksum" not in manifest:
        return True
    return bool(manifest["checksum"] == _checksum(manifest))


def migrated(manifest: Manifest) -> Manifest:
    """The manifest as it is written today. None stands for what format 1 did not record."""
    settings = manifest["settings"]
    if manifest["format_version"] == 1:
        manifest["versions"][RULES] = FIRST_RULES
        manifest["transformed"] = manifest["totals"]["left_out"] = None
        settings["normalize"]["typography"] = False
    if "clean" not in settings:  # it wrote out the built-in stopwords, and did not say that it had
        words = set(settings["stopwords"]["words"])
        settings["stopwords"]["builtin"] = [
            name for name in BUILTIN_STOPWORDS if builtin_stopwords(name) <= words
        ]
    if manifest["format_version"] < 3 and "noun" in map(str.lower, settings["tokenizer"]["pos"] or ()):
        settings["tokenizer"]["whole_nouns"] = False
    return manifest


def upgrade_explains(key: str, rules: str, then: Any, now: Any) -> bool:
    """Tell whether one config can have given a setting `then` under older rules, and `now` today."""
    if key == "normalize.typography":
        return rules == FIRST_RULES
    if int(rules) >= _FIRST_RULES_OF_FORMAT_3:
        return False
    if DECLARED[key].adds_up:  # the last config's list replaced the others
        return set(then) < set(now)
    if key == "tokenizer.pos":  # the nouns and news presets now keep Latin words
        return (then, now) == (("noun",), ("latin", "noun"))
    return (key, then) in (("tokenizer.whole_nouns", False), ("ngrams.across_punctuation", True))


def _checksum(manifest: Manifest) -> int:
    """It covers the values and not their layout, so a formatter or Git's CRLF does no harm."""
    values = {key: value for key, value in manifest.items() if key != "checksum"}
    return zlib.crc32(json.dumps(values, sort_keys=True).encode())
