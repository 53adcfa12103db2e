"""The top terms and the rank-frequency curve, as a picture."""

import warnings
from contextlib import suppress
from typing import BinaryIO

import numpy as np

from bowcli.arrays.ragged import Ints
from bowcli.errors import import_extra

FORMATS = ("png", "svg", "pdf")
_USUAL_FONT = "DejaVu Sans"
_PREFERRED = ("notosanscjk", "notosanskr", "nanumgothic.", "applesdgothic", "malgun")


def draw(
    file: BinaryIO, format: str, terms: list[str], top_counts: Ints, all_counts: Ints, measure: str
) -> set[str]:
    """Returns the characters that no installed font has."""
    matplotlib = import_extra("matplotlib", "plot")
    from matplotlib.figure import Figure

    fonts, missing = _fonts_for(set("".join(terms)))
    style = {
        "font.family": fonts,
        "text.usetex": False,
        "svg.hashsalt": "bow",
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(11, max(4, 1.2 + 0.25 * len(terms))), layout="constrained")
        bars, curve = figure.subplots(1, 2)
        bars.barh(range(len(terms)), top_counts)
        # Without math parsing a term such as $5$ stays text.
        bars.set_yticks(range(len(terms)), terms, parse_math=False)
        bars.set(title="Top terms", xlabel=measure, ylim=(len(terms) - 0.4, -0.6))
        counts = np.sort(all_counts[all_counts > 0])[::-1]
        curve.loglog(np.arange(1, len(counts) + 1), counts)
        curve.set(title="Rank and frequency", xlabel="rank", ylabel=measure)
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
        figure.savefig(file, format=format, dpi=120, metadata=undated)
    return missing


def _fonts_for(characters: set[str]) -> tuple[list[str], set[str]]:
    """Font families that between them have the characters, and the characters that none has."""
    from matplotlib import font_manager

    # Matplotlib's own list is a cache, which does not know of fonts installed since.
    installed = sorted(font_manager.findSystemFonts(), key=lambda path: (not _is_preferred(path), path))
    families: list[str] = []
    for path in (font_manager.findfont(_USUAL_FONT), *installed):
        if families and not characters:
            break
        with suppress(OSError, RuntimeError):
            font = font_manager.get_font(path)
            lacking = {character for character in characters if not font.get_char_index(ord(character))}
            if not families or lacking != characters:
                font_manager.fontManager.addfont(path)
                families.append(font.family_name)
                characters = lacking
    return families, characters


def _is_preferred(path: str) -> bool:
    return any(name in path.lower() for name in _PREFERRED)
