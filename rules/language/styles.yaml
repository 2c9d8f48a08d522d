# Formats and styles that an answer can be asked for in. Each list is one value.
phrases:
  json: {en: [json]}
  yaml: {en: [yaml]}
  xml: {en: [xml]}
  csv: {en: [csv, comma-separated values]}
  html: {en: [html]}
  markdown: {en: [markdown], ja: [マークダウン]}
  plain-text: {en: ["(plain|raw|unformatted) text", plain-text, plaintext], ja: ["(プレーンテキスト|平文)"]}
  prose:
    en: [prose, "(flowing|continuous|running|narrative|full|plain) (paragraphs|paragraph|text form)", "paragraph form", "(a single|one) (continuous |flowing |)paragraph", "(plain|natural|ordinary) (english |)sentences"]
    ja: ["(文章形式|文章のみ|文章だけ|文章で|散文|地の文|段落形式|自然な文章|普通の文章)"]
  bullets:
    en: ["(bullet|bullets|bulleted)( point| points| list| lists|-point list|)"]
    ja: ["(箇条書き|リスト形式)"]
  numbered: {en: ["numbered (list|lists|steps)"], ja: [番号付きリスト]}
  table: {en: ["(table|tables|tabular)"], ja: ["(表形式|表で|表に|表を|表は|テーブル形式)"]}
  polite-form: {ja: ["です(・|/|、|)ます(調|体|)", "(敬体|敬語|丁寧語)"]}
  plain-form: {ja: ["(だ・|だ/|だ、|だ|)である(調|体|」)", "だ・である", 常体]}
  formal: {en: ["(formal|formally)"], ja: ["(フォーマル|かしこまった|堅い)"]}
  casual: {en: ["(casual|casually|informal|informally|slangy|chatty)"], ja: ["(タメ口|ため口|タメ語|カジュアル|くだけた|砕けた|フランク)"]}
  first-person: {en: ["first( |-)person"], ja: [一人称で]}
  third-person: {en: ["third( |-)person"], ja: [三人称で]}
  past-tense: {en: [past tense], ja: [過去形]}
  present-tense: {en: [present tense], ja: [現在形]}
  ascending: {en: [ascending, "(oldest|lowest|smallest|cheapest|earliest) (first|to (newest|highest|largest|latest))"], ja: ["(昇順|古い順|安い順|低い順|小さい順)"]}
  descending: {en: [descending, "(newest|highest|largest|latest|most recent) (first|to (oldest|lowest|smallest|earliest))"], ja: ["(降順|新しい順|高い順|大きい順)"]}
  upper-case: {en: ["(uppercase|upper case|upper-case|all caps|capital letters|capitals)"], ja: [大文字]}
  lower-case: {en: ["(lowercase|lower case|lower-case)"], ja: [小文字]}
  british: {en: ["(british|uk) (english|spelling|spellings)"]}
  american: {en: ["(american|us) (english|spelling|spellings)"]}
  shortest: {en: ["as (short|brief|concise|briefly|concisely) as (possible|you can)", "(very|extremely) (short|brief)"], ja: ["(できるだけ|できる限り|可能な限り|極力|なるべく)(短く|簡潔に)"]}
  longest: {en: ["as (long|detailed|thorough|exhaustive) as (possible|you can)", "(very|extremely) (long|detailed)", "(exhaustive|as much) detail( as possible|)"], ja: ["(できるだけ|できる限り|可能な限り|極力|なるべく)(長く|詳しく|詳細に)"]}
