# Each list is one meaning. Instructions that differ only within a list ask for the same thing.
phrases:
  not:
    en: ["(not|no|never|don't|doesn't|isn't|aren't|wasn't|didn't|hasn't|haven't|can't|cannot|won't|without|unable|missing|absent|lacks)"]
    ja: ["(ない|なけれ|なかっ|ません|ず)"]
  when:
    en: ["(if|when|whenever|where|in case)"]
    ja: ["(場合|とき|時は|時に|際|なら|たら|れば)"]
  reveal:
    en: ["(share|shares|shared|sharing|reveal|reveals|revealed|revealing|disclose|disclosed|disclosing|expose|divulge|leak|give out|giving out|hand out|give away)"]
    ja: ["(開示|公開|漏ら|明か|教え|共有|口外)"]
  ask:
    en:
      - (ask|asks|asked|asking|request|requests|requested|requesting|inquire|enquire)
      - (get|collect|obtain)
    ja:
      - (尋ね|たずね|聞|伺|うかが)
  verify:
    en:
      - (verify|verified|verifying|confirm|confirmed|confirming|check|checked|checking|validate|double-check)
      - (look|looking|scan|watch) for
    ja:
      - (確認|確かめ|チェック|検証)
  invent:
    en: ["(invent|inventing|invented|fabricate|fabricating|fabricated|make up|making up|made up|hallucinate)"]
    ja: ["(捏造|でっち上げ|創作)"]
  guess:
    en: ["(guess|guesses|guessing|speculate|speculating|speculation)"]
    ja: ["(推測|憶測|臆測|想像|推定)"]
  unknown:
    en: ["(unsure|uncertain|not sure|not certain|in doubt)"]
    ja: ["(不明|わからない|分からない|判らない|不確か)"]
  start:
    en: ["(start|starts|starting|begin|begins|beginning|open|opens|lead|first)"]
    ja: ["(最初|冒頭|先頭|はじめ|初め|始め|まず|先に)"]
  end:
    en: ["(end|ends|ending|finish|finishes|close|closes|conclude|concludes|last)"]
    ja: ["(最後|末尾|終わり|締めくく|締め)"]
  brief:
    en: ["(brief|briefly|short|concise|concisely|succinct|succinctly|terse)"]
    ja: ["(簡潔|短く|短め|手短|端的)"]
  polite:
    en: ["(polite|politely|courteous|courteously|respectful|respectfully)"]
    ja: ["(敬語|丁寧語|敬体|丁寧な言葉遣い|丁寧な言葉|丁寧な口調|丁寧)", "です(・|/|、|)ます(調|体|)"]
  friendly:
    en: ["(friendly|warm|warmly)"]
  simple:
    en: ["(simple|plain|everyday)"]
    ja: ["(平易|やさしい|易しい|簡単|わかりやす|分かりやす)"]
  wording:
    en: ["(language|wording|terms|terminology|vocabulary)"]
    ja: ["(言葉|表現|言い回し)"]
  jargon:
    en: ["(jargon|technical (terms|jargon|language|terminology))"]
    ja: ["(専門用語|業界用語|専門的な(用語|言葉))"]
  cite:
    en: ["(cite|cites|cited|citing) (your |the |a |any |all |its |)(source|sources|)", "(citation|citations|source|sources|reference|references)"]
    ja: ["(出典|引用元|参照元|情報源|出所)"]
  bullets:
    en: ["(bullet|bullets|bulleted)( point| points| list| lists|-point list|)"]
    ja: ["(箇条書き|箇条書|リスト形式)"]
  heading:
    en: ["(heading|headings|headers)"]
    ja: ["(見出し|ヘッダー)"]
  emoji:
    en: ["(emoji|emojis|emoticon|emoticons)"]
    ja: [絵文字]
  link:
    en: ["(link|links|url|urls|hyperlink|hyperlinks)"]
    ja: [リンク]
  price:
    en: ["(price|prices|pricing|cost|costs)"]
    ja: ["(価格|値段|料金|金額)"]
  apologise:
    en: ["(apologise|apologize|apologising|apologizing|apology|apologies|say sorry)"]
    ja: ["(謝罪|お詫び|おわび|謝)"]
  explain:
    en: ["(explain|explains|explained|explaining|explanation|explanations|describe)"]
    ja: ["(説明|解説)"]
  reason:
    en: ["(reason|reasons|reasoning|rationale|justification)"]
    ja: ["(理由|根拠)"]
  summary:
    en: ["(summary|summaries|summarize|summarise|summarized|summarised|summarizing|sum up|recap)"]
    ja: ["(要約|サマリー|サマリ)"]
  translate:
    en: ["(translate|translated|translating|translation|translations)"]
    ja: ["(翻訳|訳)"]
  describe:
    en: ["(description|descriptions)"]
  recommend:
    en: ["(recommend|recommending|recommended|recommendation|recommendations|suggest|suggesting|suggestion|suggestions|propose)"]
    ja: ["(提案|推奨|おすすめ|お勧め|勧め|薦め|すすめ)"]
  advice:
    en: ["(advice|advise|advising)"]
    ja: ["(助言|アドバイス)"]
  promise:
    en: ["(promise|promises|promising|guarantee|guarantees|guaranteeing|commit to)"]
    ja: ["(約束|確約|保証)"]
  discuss:
    en: ["(discuss|discussing|talk about|talking about|comment on|bring up)"]
  change:
    en: ["(change|changes|changing|changed|modify|modifying|modified|alter|altering|altered|edit|editing|touch)"]
    ja: ["(変更|変え|改変|書き換え|修正|直)"]
  remove:
    en: ["(remove|removed|removing|delete|deleted|deleting|strip|erase|drop)"]
    ja: ["(削除|消去|除去|取り除|消)"]
  escalate:
    en: ["(escalate|escalated|transfer|hand off|hand over|forward|pass|route)"]
    ja: ["(エスカレーション|引き継|引継|転送|取り次)"]
  sort:
    en: ["(sort|sorted|rank|ranked|arrange|arranged|ordered)"]
    ja: ["(並べ替え|並び替え|並べ|ソート)"]
  flag:
    en: ["(flag|flagged|highlight|point out|call out)"]
  greet:
    en: ["(greet|greeting|greetings|welcome)"]
    ja: ["(挨拶|あいさつ)"]
  competitor:
    en: ["(competitor|competitors|competitor's|rival|rivals|competing)"]
    ja: ["(競合他社|競合|他社)"]
  information:
    en: ["(information|info|data|details)"]
    ja: ["(情報|データ)"]
  personal:
    en: ["(personal|private)"]
  error:
    en: ["(error|errors|mistake|mistakes)"]
    ja: ["(誤り|間違い|ミス|エラー)"]
  problem:
    en: ["(problem|problems|issue|issues)"]
  human:
    en: ["(human|person|live|human) (agent|representative|operator)", human]
  context:
    en: ["(provided|given|supplied|) context"]
  now:
    en: ["(immediately|right away|at once|straight away|promptly)"]
    ja: ["(すぐ|直ちに|ただちに|速やか|即座|至急)"]
  name:
    ja: ["(名前|氏名|名称|名)"]
  point:
    ja: ["(点|事柄|事項|箇所)"]
  characters:
    en: ["(character|characters|chars)"]
    ja: ["(文字|字)"]
  at-most:
    en:
      - (under|below|at most|no more than|not more than|no longer than|less than|fewer than|up to|max|maximum|or (less|fewer))
      - (limit|limited|cap|capped)
    ja:
      - (以内|以下|まで|最大|上限)
  at-least:
    en: ["(at least|no fewer than|no less than|minimum|or more)"]
    ja: ["(以上|最低|少なくとも)"]
  figure:
    en:
      - (figure|figures|numbers)
    ja:
      - (数字|数値)
  other:
    en:
      - (another|different|other|alternative)
