"""A syllable is a number made of its first consonant, its vowel and its final consonant."""

from bowcli.arrays.ragged import Ints

FIRST_SYLLABLE = ord("가")
INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
FINALS = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"


def final_of(codes: Ints) -> Ints:
    """The place in FINALS: 0 for 가, and 8 for 갈."""
    return (codes - FIRST_SYLLABLE) % len(FINALS)
