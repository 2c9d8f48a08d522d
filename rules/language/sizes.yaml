# How the size of an answer is given.
phrases:
  at-most:
    en:
      - (under|below|within|at most|less than|fewer than|shorter than|up to|max|maximum|limit|limited|cap|capped|or (less|fewer|under)|tops)
      - (no|not) (more|longer) than
    ja: ["(以内|以下|まで|未満|最大|上限|最長|多くても|長くても)"]
  at-least:
    en: ["(at least|minimum|min|or (more|longer))", "(no|not) (fewer|less|shorter) than"]
    ja: ["(以上|最低|少なくとも|下限)"]
  # A lower bound, or an upper one in a sentence that forbids.
  beyond:
    en: ["(more than|longer than|over|exceed|exceeds|exceeding|beyond|past|above)"]
    ja: ["(超え|超過|越え|上回)"]
  about:
    en: ["(about|around|roughly|approximately|approx|or so|~)"]
    ja: ["(程度|前後|くらい|ぐらい|ほど|約|目安)"]
  range:
    en: ["(-|–|~|to|and|or)"]
    ja: ["(〜|から)"]
  characters:
    en: ["(character|characters|chars|letters)"]
    ja: ["(文字|字)"]
  words:
    en: ["(word|words)"]
    ja: ["(語|単語|ワード)"]
  sentences:
    en: ["(sentence|sentences)"]
    ja: ["(文|センテンス)"]
  paragraphs:
    en: ["(paragraph|paragraphs)"]
    ja: ["(段落|パラグラフ|つの段落)"]
  lines:
    en: ["(line|lines|liner)"]
    ja: [行]
  other-unit:
    en: ["(token|tokens|page|pages|bullet|bullets|points|items|slides|stanzas|verses|tweet|screen|steps|sections|minute read)"]
    ja: ["(ページ|枚|トークン|項目|スライド)"]
  counter:
    ja: ["(つ|個|件|点|案|本|問|種類|通り|パターン|項目)"]
