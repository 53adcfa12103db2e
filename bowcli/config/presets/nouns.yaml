# Korean nouns only, for topics and keywords.
# Without Java, add: --tokenizer mecab (or kiwi)

tokenizer:
  type: okt
  pos: [noun]           # add latin to keep words such as GPU

stopwords:
  builtin: [korean]     # drops bound nouns and pronouns such as 것 and 우리
