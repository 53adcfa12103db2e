"""The tokenizer that the settings name. Each is imported only when chosen."""

from bowcli.config.settings import TokenizerSettings
from bowcli.running.options import RunOptions
from bowcli.text.tokenizers import regex
from bowcli.text.tokenizers.base import Needs, Tokenizer


def choose_tokenizer(
    options: TokenizerSettings, user_words: tuple[str, ...], run: RunOptions, needs: Needs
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

            return Okt(options, user_words, run, needs)
        case "mecab":
            from bowcli.text.tokenizers.mecab.tokenizer import MeCab

            return MeCab(options, needs)
        case "kiwi":
            from bowcli.text.tokenizers.kiwi.tokenizer import Kiwi

            return Kiwi(options, user_words, run.jobs, needs)
    return regex.UserPattern(options.pattern, needs.breaks) if options.pattern else regex.WordRule()
