# Words by which instructions are compared, and which several wording rules share.
phrases:
  # Frames a request and adds nothing to it.
  frame:
    en:
      - (a|an|the|any|all|every|each|your|their|its|our|my|his|her|you|we|i|it|them|they|me|us|this|these|those|that|which)
      - (of|in|on|at|to|for|with|within|by|as|into|from|about|and|or|is|are|be|been|being|do|does|it's|there|you're|will|per)
      - (please|always|also|just|only|ever|very|really|strictly|simply|absolutely|entirely|exclusively|solely|whole|entire)
      - (at all times|at all|in all cases|every time|each time|without exception|without fail|no matter what|whatsoever|throughout)
      - (of any (kind|sort)|under any circumstances|under no circumstances|anywhere|again,|remember|once more,|as a reminder|exactly)
      - (make sure|be sure|ensure|every single|kind of|any kind of|in length|in total|so|nothing but|and nothing else|up|own|some)
    ja:
      - (必ず|かならず|常に|つねに|絶対に|絶対|決して|一切|すべて|全て|全部|毎回|いつも|どんな場合も|いかなる場合も|例外なく|全体|各|それぞれ)
      - (ください|下さい|こと|ように|ようにし|よう|もの|する|します|して|し|す|せ|さ|ます|ません|です|いる|ある|おい|など|のみ|だけ|お|ご|い|くれぐれも|改めて|また|なお|必須)
      - (について|に関する|に関して|に対して|として|における|形式|形で|にて)
  # Could stand in any instruction.
  light:
    en:
      - (use|uses|used|using|include|includes|included|including|add|adds|added|adding|give|gives|given|giving|provide|provides|provided|providing)
      - (put|putting|place|keep|keeps|kept|keeping|make|makes|making|have|has|contain|contains|containing|insert|attach|append|supply|offer|offering|stay|remain|stick)
      - (write|writes|written|writing|return|returned|produce|produced|output|outputs|outputting|format|formatted|present|presented|show|shown|display|print|generate|deliver)
      - (respond|responds|responding|response|responses|reply|replies|replying|answer|answers|answered|answering|message|messages|result|results)
      - (user|users|user's|customer|customers|customer's|client|clients|client's|patient|patients|patient's|caller|callers|reader|readers|people|person|visitor|visitors|visitor's|guest|guests|guest's|caller's|reader's)
      - (mention|mentions|mentioned|mentioning|state|stated|stating|note|list|specify|indicate|say|saying|tell|appear|appears|come|go|preserve|retain|maintain|adopt|express|expressed)
    ja:
      - (使用|使|用い|利用|含め|含ま|含む|入れ|付け|つけ|付与|付記|添え|添付|記載|記述|記入|明記|明示|表記|表示|提示|示|書|述べ|載せ|併記|加え|挙げ|触れ|言及)
      - (出力|出|回答|答え|応答|返答|返信|返事|返|行|作成|生成|統一|収め|おさめ|まとめ|伝え|案内|対応|話|心がけ|心掛け|徹底|とし|結果|文章|内容)
      - (ユーザー|ユーザ|お客様|お客さま|顧客|利用者|患者|相手)
  # What follows it in English, or stands before it in Japanese, is where the act leads.
  pointer:
    en: ["(into|to|before|after|over|than|instead|above|below)"]
    ja: ["(に|へ)"]
  clipped-ban:
    en: ["(no|zero)"]
  leave-out:
    en: ["(omit|skip|exclude|leave out|leave off)"]
  # A statement that sets a limit.
  setting:
    en: ["(limit|maximum|minimum|max|min|length|language|format)(:| is)"]
    ja: ["(上限|下限|文字数|言語|形式|文体)(は|:)", "(以内|以下|以上|まで)(で|です|)。"]
  # Shows that a sentence is about what the model is given.
  input:
    en:
      - (input|inputs|below|above|attached|provided|supplied|pasted|incoming|arrives|arrive|you receive|you get|you will (receive|get|see|be given|be shown)|you are given|you'll (receive|get|be given)|here is|here are|comes (in|as))
    ja: ["(入力|渡します|渡され|渡す|与えられ|添付|届き|届く|受け取|以下は|次は|書かれて|貼り付け)"]
  # A title made of these words narrows nothing.
  general:
    en:
      - (instruction|instructions|rule|rules|guideline|guidelines|guidance|task|role|persona|system|constraint|constraints|requirement|requirements|policy|policies)
      - (tone|style|voice|output|format|formatting|response|responses|answer|answers|reply|replies|answering|delivery|language|length|content|structure|presentation|writing)
      - (note|notes|reminder|reminders|important|general|additional|other|final|more|misc|miscellaneous|extra|key|core|main|basic|basics|critical|strict|hard|remember|also|finally|closing)
      - (goal|objective|purpose|identity|overview|context|background|behavior|behaviour|conduct|principles|limits|restrictions|safety|guardrails|compliance|privacy|security|accuracy|quality)
      - (and|your|the|of|to|a|do|don't|dos|don'ts|never|always|must|how|you|checklist|summary|recap|tips|details|scope|house|ground|prompt|before you (finish|answer|reply|send))
    ja:
      - (指示|命令|命令書|ルール|規則|制約|条件|役割|タスク|目的|方針|要件|口調|文体|依頼|出力|形式|フォーマット|回答|応答|言語|注意|事項|点|補足|備考|重要|基本|共通|全般|他|追加|最後|禁止|厳守|留意|前提|背景|概要|スタイル|トーン|ガイドライン|文字数|長|書|方|方法|内容|確認|再|守|表記|制限)
  # At the start of a sentence, it limits the rest of the line to one case.
  narrowing:
    en: ["(for|in|on|with|during|within|inside|under|at the|to)"]
  # Starts a further piece of work, with rules of its own.
  next-part:
    en: ["(then|next,|second,|secondly|separately|afterwards|after that|finally,|also) (write|draft|produce|create|give|translate|add|prepare|compose|provide|summarize|output)"]
    ja: ["(次に|続いて|その後|そのあと|別途|2通目|二通目)"]
  new-piece:
    en:
      - (write|draft|create|compose|produce|generate|add|give|suggest|provide|prepare) (a|an)
  it:
    en:
      - (it|them)
  party:
    en: ["(customer|customers|client|clients|patient|patients|caller|callers|visitor|visitors|guest|guests)"]
  # One part of an answer.
  part:
    en: ["(title|titles|subject|headline|heading|headings|body|intro|introduction|conclusion|caption|tagline|bullet|bullets|item|items|section|sections|paragraph|paragraphs|sentence|sentences|line|lines|field|fields|value|values|name|names|comment|comments|code|quote|quotes|step|steps|point|points|option|options|question|questions)"]
    ja: ["(件名|本文|タイトル|見出し|項目|段落|コメント|コード|引用|案)"]
  clipped-only:
    en:
      - only(.|,|!)
    ja:
      - (のみ。|のみです)
  # Turns "No emoji" from a ban into a report.
  report:
    en:
      - (matched|found|needed|given|provided|available|exists|is|are|was|were|has|have)
