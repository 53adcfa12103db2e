"""For whole nouns: mending Okt where its own tokens would lose or invent a noun.

Each mend only changes marks. A change to a rule here changes the tokens, so it must raise `bow-rules`.
"""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow.compute as pc

from bowcli.arrays.arrow import (
    Strings,
    code_points,
    from_words,
    intern,
    is_among,
    is_matched,
    matching,
    replaced,
    take,
)
from bowcli.arrays.ragged import Bools, Ints, lengths_of
from bowcli.text.tokenizers.hangul import FIRST_SYLLABLE, LAST_SYLLABLE, syllables_ending_in
from bowcli.text.tokenizers.okt import noun_lists, tags
from bowcli.text.tokenizers.okt.dictionary import Dictionary
from bowcli.text.tokenizers.okt.joining import Pieces

_FUNCTION_TAGS = (tags.ADVERB, tags.EXCLAMATION, tags.JOSA, tags.EOMI, tags.CONJUNCTION, tags.MODIFIER)
_VERB_TAGS = (tags.VERB, tags.ADJECTIVE, tags.EOMI, tags.PRE_EOMI, tags.JOSA)
# No noun has a syllable that ends in ㅆ. People also type those syllables with ㅅ: 봣다, 재밋는.
_PAST_TENSE = syllables_ending_in("ㅆ") + "봣밋겟됫됏앗엿잇햇엇렷졋겻왓낫"
_VERB_ENDINGS = "는데|은데|니다|[습읍합입]니|네요|어요|아요|해요|는거|는게|을때|다는|다고|지만"
_LOOKS_LIKE_A_VERB = f"[{_PAST_TENSE}]|({_VERB_ENDINGS})$"
_ROOT_AND_ENDING = "^(..+?)(?:[하한할함합해했있없되된될됨됩돼됐]|스[럽러런]|롭|로[운워울웠]).*"
_AFTER_A_NUMBER = re.compile(
    rf"[0-9](?=[가-힣])([십백천만억조]*여?[십백천만억조]*"
    rf"(?:(?!{'|'.join(noun_lists.NOT_COUNTERS)})(?:{'|'.join(noun_lists.COUNTERS)}))?)"
)


def tuned(dictionary: Dictionary) -> Dictionary:
    """Return a dictionary with which Okt's own search finds more of the real nouns.

    Its determiners of one syllable become nouns, since they cost so little that 수석비서관 is cut as
    수, 석비 and 서관.
    """
    bits, is_known_noun = dictionary.tags.copy(), dictionary.is_known_noun.copy()

    def retag(words: Iterable[str], lost: Iterable[int], is_noun: bool) -> None:
        """Change the words that have one of the `lost` tags."""
        entries = dictionary.trie.find(code_points(from_words(list(words))))
        entries = entries[_has_tag(dictionary, entries, lost)]
        bits[entries] = bits[entries] & ~_bits(lost) | is_noun << tags.NOUN
        is_known_noun[entries] = is_noun

    retag(map(chr, range(FIRST_SYLLABLE, LAST_SYLLABLE + 1)), [tags.MODIFIER], is_noun=True)
    retag(noun_lists.DOUBTFUL_SUFFIXES, [tags.SUFFIX], is_noun=True)
    retag(noun_lists.REAL_NOUNS, [*_FUNCTION_TAGS, tags.SUFFIX], is_noun=True)
    retag(noun_lists.TWO_WORDS, [tags.NOUN], is_noun=False)
    return dictionary._replace(tags=bits, is_known_noun=is_known_noun)


def with_hashtags_opened(words: Strings) -> Strings:
    """Put a space after each #, so that what follows it is analyzed as words."""
    tagged = matching(words, "[#＃]")
    return replaced(words, tagged, pc.replace_substring_regex(take(words, tagged), "[#＃]", r"\0 "))


def mend_after_numbers(pieces: Pieces, marks: Ints) -> None:
    """Mark the counter after each number, and mark the Hangul after that as still to be parsed.

    Okt leaves 거리 in 5분거리 unparsed, finds the noun 여명 in 130여명, and takes 회 from G20회의.
    """
    text, codes = pieces.text, pieces.characters.values
    is_hangul = (codes >= FIRST_SYLLABLE) & (codes <= LAST_SYLLABLE)
    for found in _AFTER_A_NUMBER.finditer(text):
        start, end = found.span(1)
        first = start - 1
        while marks[first] == tags.INSIDE:
            first -= 1
        if marks[first] != tags.NUMBER:  # it is part of a URL or an address
            continue
        run_end = start + int(is_hangul[start : start + 2100].argmin())
        is_okts_unit = marks[start] == tags.INSIDE and not text[first - 1].isalpha()
        marks[start:run_end] = tags.INSIDE
        if end > start and not is_okts_unit:
            marks[start] = tags.NOT_NOUN
        if run_end > end:
            marks[end] = tags.KOREAN


def mend_parses(runs: Pieces, marks: Ints, dictionary: Dictionary, dropped: Sequence[int]) -> None:
    """Retag the nouns that are none, and cut off the nouns that other tokens hide.

    A verb or an adjective gives up its noun only if its tag is among those that are `dropped` anyway.
    """
    edges = runs.edges(marks)
    starts, piece_tags, is_long = edges[:-1], marks[edges[:-1]], lengths_of(edges) > 1
    forms, places = intern(runs.texts(edges))
    is_noun = (piece_tags == tags.NOUN) & is_long

    is_adverb, is_false = _false_nouns(forms, dictionary)
    marks[starts[is_noun & is_false[places]]] = tags.NOT_NOUN
    marks[starts[is_noun & is_adverb[places]]] = tags.ADVERB

    opens_run = np.zeros(len(marks) + 1, bool)
    opens_run[runs.characters.offsets] = True
    follows_noun = np.append(False, marks[starts] == tags.NOUN)[:-1] & ~opens_run[starts]
    follows_verb = np.append(False, np.isin(piece_tags, _VERB_TAGS))[:-1] & ~opens_run[starts]
    is_ending = follows_verb & is_among(forms, noun_lists.ENDINGS)[places]
    is_ending |= follows_noun & is_among(forms, noun_lists.COPULAS)[places]
    marks[starts[is_noun & is_ending]] = tags.NOT_NOUN
    ends_in_particle = follows_noun & is_among(forms, noun_lists.SUFFIX_AND_PARTICLE)[places]
    cut = starts[ends_in_particle & (opens_run[edges[1:]] | (piece_tags == tags.SUFFIX))]
    marks[cut], marks[cut + 1] = tags.NOUN, tags.JOSA

    root_lengths = _root_lengths(forms, dictionary)[places] * np.isin(piece_tags, dropped)
    cut = np.flatnonzero(root_lengths)
    marks[starts[cut]], marks[starts[cut] + root_lengths[cut]] = tags.NOUN, tags.PRE_EOMI


def _false_nouns(forms: Strings, dictionary: Dictionary) -> tuple[Bools, Bools]:
    """Tell which forms are adverbs, and which are no nouns at all, whatever Okt says."""
    entries = dictionary.trie.find(code_points(forms))
    # Okt has a frequency for nearly every real noun.
    is_uncounted = dictionary.rarity[entries] == 1
    is_adverb = (is_uncounted & _has_tag(dictionary, entries, [tags.ADVERB])) | is_among(
        forms, noun_lists.ADVERBS
    )
    is_false = (is_uncounted & _has_tag(dictionary, entries, _FUNCTION_TAGS)) | is_among(
        forms, noun_lists.NOT_NOUNS
    )
    is_false |= ~dictionary.is_known_noun[entries] & is_matched(forms, _LOOKS_LIKE_A_VERB)
    return is_adverb, is_false | is_adverb


def _root_lengths(forms: Strings, dictionary: Dictionary) -> Ints:
    """Return the length of the noun that each form starts with, as 친절 does 친절합니다, or else 0."""
    lengths, found = np.zeros(len(forms), np.int64), matching(forms, _ROOT_AND_ENDING)
    roots = pc.replace_substring_regex(take(forms, found), _ROOT_AND_ENDING, r"\1")
    syllables = code_points(roots)
    is_noun = _has_tag(dictionary, dictionary.trie.find(syllables), [tags.NOUN])
    is_noun &= ~_false_nouns(roots, dictionary)[1] & ~is_among(roots, noun_lists.OTHER_MEANINGS)
    lengths[found] = syllables.lengths * is_noun
    return lengths


def _has_tag(dictionary: Dictionary, entries: Ints, wanted: Iterable[int]) -> Bools:
    return dictionary.tags[entries] & _bits(wanted) > 0


def _bits(some_tags: Iterable[int]) -> np.uint16:
    return np.uint16(sum(1 << tag for tag in some_tags))
