"""The part-of-speech tags of each Korean analyzer, and the word classes that they share."""

from bowcli.errors import quoted, suggestion

_SEJONG_CLASSES = {
    "noun": "NNG NNP NNB NNBC NP NR",
    "verb": "VV VX",
    "adjective": "VA VCN",
    "adverb": "MAG MAJ",
    "latin": "SL",
    "number": "SN",
}
_SEJONG_REST = (
    "VCP MM IC JKS JKC JKG JKO JKB JKV JKQ JX JC EP EF EC ETN ETM XPN XSN XSV XSA XR SF SE SSO SSC SH"
)
_CLASSES = {
    "okt": {
        "noun": "Noun",
        "verb": "Verb",
        "adjective": "Adjective",
        "adverb": "Adverb",
        "latin": "Alpha",
        "number": "Number",
    },
    "mecab": _SEJONG_CLASSES,
    "kiwi": _SEJONG_CLASSES,
}
_OTHER_TAGS = {
    "okt": "Determiner Exclamation Josa Eomi PreEomi Conjunction Modifier VerbPrefix Suffix Unknown "
    "Foreign KoreanParticle Punctuation Hashtag ScreenName Email URL CashTag Others",
    "mecab": f"{_SEJONG_REST} SC SY UNKNOWN UNA NA",
    "kiwi": f"{_SEJONG_REST} XSM SP SS SO SW SB UN W_URL W_EMAIL W_HASHTAG W_MENTION W_SERIAL W_EMOJI "
    "Z_CODA Z_SIOT",
}


def tags_for(analyzer: str, names: tuple[str, ...]) -> frozenset[str]:
    """The analyzer's tags that `names` stand for. Raises LookupError, with the cure, for an unknown name."""
    classes = _CLASSES[analyzer]
    own = " ".join([*classes.values(), _OTHER_TAGS[analyzer]]).split()
    meanings = {tag.lower(): tag for tag in own} | classes
    for name in names:
        if name.lower() not in meanings:
            raise LookupError(f"{analyzer} has no tag {quoted(name)}. {suggestion(name, [*own, *classes])}")
    return frozenset(tag for name in names for tag in meanings[name.lower()].split())
