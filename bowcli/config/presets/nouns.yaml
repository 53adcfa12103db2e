# Whole Korean nouns and Latin words, for topics and keywords.
# For the most accurate nouns, or without Java, add: --tokenizer kiwi

clean:
  remove: [urls, emails]

tokenizer:
  type: okt
  pos: [noun, latin]    # latin is words such as AI and 5G

stopwords:
  builtin: [korean]     # drops pronouns, bound nouns and numerals, such as 우리, 것 and 다섯
