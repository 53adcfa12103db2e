# Korean nouns only, for topics and keywords.
# Without Java, add: --tokenizer mecab (or kiwi)

clean:
  remove: [urls, emails]

tokenizer:
  type: okt
  pos: [noun, latin]    # latin is words such as AI and 5G

stopwords:
  builtin: [korean]     # drops pronouns, bound nouns and numerals, such as 우리, 것 and 다섯
