id: duplicate-instruction
dimension: consistency
severity: info
summary: The same instruction is given twice
explanation: |
  A repeated instruction costs tokens, and sooner or later someone edits one copy and not the other.

  Two instructions are the same when they have the same terms, numbers, direction and polarity, whatever their order,
  courtesy or common synonyms. The rule stays quiet on parallel rules for different things, on the same step under
  different cases, on steps that a procedure takes again, and on examples, tables and code. In a prompt of more than
  twelve sentences it looks only within one list or passage, since a reminder in another section is usually meant.

  `--fix` removes a line that repeats an earlier line of its section to the letter, unless it is numbered or shares its
  line in the file with anything else.
help: Keep one of the two.
phrases:
  # Acts that a procedure may rightly take more than once.
  step:
    en: ["(run|rerun|wait|save|click|press|commit|push|pause|stop|repeat|go|continue|proceed|restart|reload|refresh|build|test|rinse|stir|take a|print|log)"]
  step-ending:
    ja: ["(実行|待|保存|クリック|押|コミット|繰り返|進|戻|再起動|ビルド)"]
  pointing:
    en: ["(it|this|that one|them|here|above|below|following|then|next)"]
    ja: ["(これ|それ|この|その|ここ|上記|以下の|次の|次に)"]
  answering:
    en: ["(respond|response|responses|reply|replies|answer|answers|output|write|return|use|be|keep|stay|remain|format|written|include|add|give|provide|cite|put)"]
    ja: ["(回答|出力|応答|返答|返信|答え|書|使|用い|記|付|添|入れ|含|示|話|対応)"]
  soft:
    en:
      - (relevant|exact|actual|clear|clearly|specific|explicitly|final|properly|correctly|consistently|carefully|directly|tone|style|formatting|text|chat|conversation|again|anyone|anything|thing|things|time|form)
      - long
examples:
  flag:
    - |
      You help tenants report repairs.
      - Never promise a visit date.
      - Ask which room is affected.
      - Do not promise a visit date.
  pass:
    - |
      You help tenants report repairs.
      - Never promise a visit date.
      - Never promise a rent reduction.
