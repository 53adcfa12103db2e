"""The tokenizer that the settings name. Each is imported only when chosen."""

from bowcli.config.settings import TokenizerSettings
from bowcli.running.options import RunOptions
from bowcli.text.tokenizers import regex
from bowcli.text.tokenizers.base import Tokenizer


def choose_tokenizer(
    options: TokenizerSettings, user_words: tuple[str, ...], run: RunOptions, needs_tags: bool
) -> Tokenizer:
    """`user_words` are normalized."""
    match options.type:
        case "whitespace":
            return regex.WhiteSpace()
        case "char":
            from bowcli.text.tokenizers.char import Characters

            return Characters(options.within_words)
        case "okt":
            from bowcli.text.tokenizers.okt.tokenizer import Okt

            return Okt(options, user_words, run)
        case "mecab":
            from bowcli.text.tokenizers.mecab.tokenizer import MeCab

            return MeCab(options, needs_tags)
        case "kiwi":
            from bowcli.text.tokenizers.kiwi import Kiwi

            return Kiwi(options, user_words, run.jobs, needs_tags)
    return regex.UserPattern(options.pattern) if options.pattern else regex.WordRule()
