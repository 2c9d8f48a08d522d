id: contradiction
dimension: consistency
severity: warning
summary: Two instructions in one scope cannot both be met
explanation: |
  Given two instructions that exclude each other, a model follows one of them, and not always the same one. They usually
  come from an edit that added a rule and left the old one in place.

  The rule compares what is asked: the answer's language, format, register and order, lengths and counts as ranges, and
  an act that is both required and forbidden.

  It stays quiet where the two can hold together: under different conditions, headings, list leads or template
  branches, for different parts of the answer, as a default and its exception, or inside examples and pasted text. In a
  prompt of more than twelve sentences, both must speak plainly of the same thing.
help: Remove one of the two, or say when each applies.
phrases:
  # The instruction gives way to others.
  yielding:
    en: ["(prefer|preferably|ideally|generally|usually|normally|typically|by default|in general|as a rule|optionally|exception|except|where possible|if possible|may|might|sometimes|occasionally|sparingly|consider|however|but if|unless)"]
    ja: ["(原則|基本的に|基本は|通常は|例外的|ただし|但し|望ましい|構いません|かまいません|てもよい|ても良い)"]
  overriding:
    en: ["(overrides|override|takes precedence|takes priority|supersedes)"]
    ja: [優先します, 優先する]
  # One stage of several.
  staged:
    en: ["(first,|then|next,|afterwards|after|before|finally|later|again|followed by|also|additionally|another|separate|second|translate|internally|think|until|once)"]
    ja: ["(まず|次に|その後|続けて|続いて|さらに|加えて|併せて|あわせて|翻訳|訳し|併記|思考|考え)"]
  # Stands beside a value and narrows nothing.
  neutral:
    en:
      - (valid|strict|raw|pure|plain|simple|clean|full|complete|single|one|object|array|document|text|form|style|tone|voice|register|language|syntax|formatting|markup|list|lists|paragraphs|headings|headers|bold)
      - (not|no|never|without|instead|rather than|communicate|speak|talk|converse|organise|organize|structure|structured|lay out|laid out|render|wrap|draft|compose|aim|target|length|total|overall|final|run|fit|consist|need|needs|order|sort|sorted|spelling|professional|friendly|relaxed|sound|cover|suggest|propose|come up|pick|choose|select|create|send|regardless|everything|work|conversation|exceed)
      - long
    ja:
      - (文体|文末|口調|語尾|言語|調|全体|全文|有効な|純粋な|オブジェクト|配列|記法|長さ|分量|文字数|合計|ちょうど|必ず|言葉遣い|言葉|トーン|提案|並べ|整理|接し|会話|装飾|形|記し|ではなく|使わず|せず)
  neutral-in-ban:
    en: ["(form|kind|sort|type|style|formatting|text|chat|conversation|circumstances|case|point|time|anything|anyone)"]
    ja: ["(場合|状況|本文|文中|中)"]
  tail:
    en: ["(,|;|and|with no|without|so that|because|since|using|with the|with keys|with fields|containing|that)"]
  in:
    en: ["(in|as|into|use|using|speak|be|is|only|return|output|is:|:) (a |an |the |one |a single |)(valid |plain |simple |formal |fluent |strict |raw |markdown |clear |british |american |standard |natural |)"]
  in-after:
    en: [only]
    ja: ["(で|のみ|だけ|形式|に統一|にし|とし|とす|を使|を用い|です)"]
  only:
    en: ["(only|solely|exclusively|entirely|whole|entire|nothing but|just|merely)"]
    ja: ["(のみ|だけ|全体|すべて|全て)"]
  either:
    en: ["(or|either|both)"]
    ja: ["(または|もしくは|あるいは|か|両方)"]
  or:
    en: ["(or|nor|,)"]
    ja: ["(や|または|、|・)"]
  other-than:
    en: ["(other than|anything but|besides|apart from|outside|beyond the|that is not|that isn't|non|too|excessive|excessively|unnecessary|overly|overuse)"]
    ja: ["(以外|ほか|他の|すぎ|過度|多用|不必要|不要な|余計)"]
  rejecting:
    en: ["(no|not|never|without|instead of|rather than|avoid|avoiding|don't|free of)"]
  rejected-after:
    ja: ["(ではなく|でなく|使わず|用いず|せず|にせず|なしで|無しで|使用せず)"]
  pointing:
    en: ["(it|this|that|these|those|them|here|there)"]
    ja: ["(これ|それ|この|その|ここ|そこ)"]
  answer:
    en: ["(respond|response|responses|reply|replies|answer|answers|output|outputs|return)"]
    ja: ["(回答|出力|応答|返答|返信|答え)"]
  universal:
    en: ["(always|never|every|all|each|must|only)"]
    ja: ["(必ず|常に|すべて|全て|毎回|絶対|一切)"]
  size-adjective:
    en: ["(short|full|complete|brief|long|detailed|concise|different|distinct|separate|simple|clear|single)"]
  bullets:
    en: ["(bullet|bullets)( point| points|)"]
  ceiling:
    en: ["(at most|maximum|no more than)"]
    ja: ["(以内|以下)"]
  short-of:
    en: ["(fewer than|less than|shorter than|under|below)"]
    ja: [未満]
  # Verbs of putting something into the answer.
  voicing:
    en:
      - (use|include|add|put|give|provide|insert|attach|append|offer|write|show|display|mention|state|quote|list|name|ask|asking|pose|end|start|begin|open|close|finish|conclude|sign|sprinkle|contain|have|make|tell|share|reveal|disclose|discuss|express|present|return|output|format|organise|organize|wrap|carry|feature|refer|address|call|greet|recommend|suggest|included|shown|used|follow)
    ja: ["(使|用い|含め|入れ|付け|つけ|添え|記載|明記|表示|提示|示|書|述べ|載せ|加え|挙げ|触れ|出力|出し|伝え|案内|行|交え|締め|投げ|開示|教え|返し|答え|回答|して|する|します)"]
  same-kind:
    en:
      - (headings|formatting|syntax|marks|mark|list|lists|points|point|name|names)
      - (example|examples|sample|samples|snippet|snippets|block|blocks)
  aside-from:
    en: ["(of|about|from|on|for|whether|if|how|why|what|where|who|without|instead|than|to the|in the)"]
  narrowed:
    ja: ["(向け|に限|以外|代わり|かわり)"]
  for-some:
    en:
      - (for|in|on|with|during|to|at)
  without:
    en:
      - (with no|without|without any|and no)
      - (,|;) no
examples:
  flag:
    - |
      Draft a reply to the guest's review.
      Keep the reply under 60 words.
      Thank the guest by name.
      The reply must be at least 150 words.
  pass:
    - |
      Draft a reply to the guest's review.
      For a five-star review, keep the reply under 60 words.
      For a complaint, write at least 150 words.
