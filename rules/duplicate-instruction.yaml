id: duplicate-instruction
class: advice
dimension: consistency
severity: info
summary: The same instruction is given twice
explanation: |
  A repeated instruction costs tokens, and sooner or later someone edits one copy and not the other.

  Two instructions are the same when they are for the same case and have the same terms, numbers, direction and polarity,
  whatever their order, courtesy or common synonyms. One of them may add a word or two. The rule stays quiet on a marked
  reminder, a closing checklist, a restatement right after inserted data, parallel rules for different parts, a step that
  a procedure takes again, and examples, tables and code. A prompt gets one finding, which shows up to ten repeats.

  `--fix` removes a line that repeats an earlier line of its section to the letter, unless it is numbered or shares its
  line in the file with anything else. It also leaves a line that may depend on the lines above it: one with a pronoun or
  a condition, or one that follows a new case or task.
help: Keep one of the two.
ja:
  summary: 同じ指示が2回書かれています
  explanation: |
    重複した指示はトークンを消費し、いずれ片方だけが修正されて食い違います。

    同じ場合に適用され、語句、数値、向き、肯定・否定が同じなら、語順、丁寧さ、よくある同義語が違っても同じ指示とみなします。
    「念のため」などと明示した再掲、末尾のチェックリスト、差し込んだデータの直後の言い直し、別の部分に対する同形の規則、手順の中で
    繰り返す操作、例・表・コードは対象外です。指摘はプロンプトごとに1件で、重複を10組まで示します。

    `--fix` は、同じ節にある前の行と完全に同じ行を削除します。番号付きの行や、ファイル上でほかの内容と同じ行にあるものは削除しません。
    指示語や条件を含む行、別の場合や作業に続く行など、直前の行によって意味が変わりうる行も残します。
  help: どちらか一方だけを残してください。
phrases:
  # Marks a place in the text, and asks for nothing.
  marker:
    en: ["(begin|start|end) (of|) (example*|input|output|section|context)"]
  # Takes its meaning from an earlier sentence.
  backward:
    en: ["(it|its|they|them|this|these|those|he|she|him|her|so|then|there|otherwise|again|same|above|instead|afterwards|until|first|next|result)"]
    ja: ["(それ|その|これ|この|そこ|同様|同じ|上記|再度|もう一度|次に|結果)"]
  # An act that a procedure may rightly take more than once.
  step:
    en: [run|rerun|wait|save|click|press|commit|push|pause|stop|repeat|go|continue|proceed|restart|reload|refresh|build|test|take a|print|log|transfer|call|read|open|see|update]
    ja: [実行|待|保存|クリック|押|コミット|繰り返|進|戻|再起動|ビルド|読み込|参照]
examples:
  flag:
    - |
      You help tenants report repairs.
      - Never promise a visit date.
      - Ask which room is affected.
      - Do not promise a visit date.
    - |
      質問に答えてください。
      回答は日本語で行ってください。
      根拠を示します。
      必ず日本語で答えること。
    - |
      You sell insurance.
      Do not discuss competitors.
      Quote monthly prices.
      Never talk about competitors.
    - |
      # Rules
      Verify the customer's identity before discussing the account.
      Be kind.
      # Important
      Before discussing the account, always verify the customer's identity.
    - |
      Translate the page.
      Leave product names untranslated.
      Keep the HTML tags.
      IMPORTANT: leave product names untranslated.
    - |
      Write captions.
      No hashtags.
      Mention the city.
      Do not use hashtags.
    - |
      You answer tax questions.
      Do not make up figures.
      Name the tax year.
      Never invent numbers.
    - |
      Write the FAQ.
      Avoid passive voice.
      Use the second person.
      Do not use the passive voice.
    - |
      Reply to the ticket.
      * Sign off as Team Orbit.
      * Quote the ticket ID.
      * Sign off as Team Orbit.
    - |
      You tutor algebra.
      Explain each step.
      Use small numbers.
      Explain every step.
    - |
      You sell bikes.
      Keep a friendly tone.
      Mention the warranty.
      Maintain a friendly tone at all times.
    - |
      You screen calls.
      Get the caller's phone number.
      Note the time.
      Ask for the caller's phone number.
    - |
      Write the ad.
      Mention free shipping.
      Use active verbs.
      Be sure to mention the free shipping.
    - |
      Review the PR.
      Flag any missing tests.
      Praise good work.
      Point out missing tests.
    - |
      You book rooms.
      If no room is free, suggest another date.
      Take a deposit.
      When there are no free rooms, suggest a different date.
    - |
      Caption the photo.
      Stay under 20 words.
      Name the place.
      Use fewer than 20 words.
    - |
      記事を書いてください。
      専門用語は使わないでください。
      見出しを付けます。
      専門用語の使用は避けてください。
    - |
      案内文を作成します。
      最後に問い合わせ先を記載してください。
      日付は和暦にします。
      問い合わせ先を末尾に書いてください。
    - |
      翻訳してください。
      固有名詞は翻訳しないでください。
      改行を保ってください。
      固有名詞は訳さないこと。
    - |
      日報をまとめてください。
      結論を最初に書いてください。
      数字を入れます。
      最初に結論を述べること。
    - |
      回答してください。
      1. 出典を明記する
      2. 簡潔に書く
      3. 出典を必ず記載する
    - |
      分析してください。
      金額は千円単位で表示してください。
      前年と比較します。
      金額の表示は千円単位とします。
    - |
      見積もりを作成してください。
      納期を必ず記載してください。
      税込で書きます。
      納期は必ず明記すること。
    - |
      要約してください。
      - 数字は半角で書く
      - 主語を省かない
      - 数字は半角で書く
    - |
      あなたは店員です。
      医療的な助言はしないでください。
      在庫を伝えます。
      医療的なアドバイスは控えてください。
    - file: desk.py
      text: |
        system_prompt = """You answer questions about parcels.
        Do not promise a delivery date.
        Ask for the tracking number.
        Do not promise a delivery date."""
    - file: agent.py
      text: |
        system_prompt = "You are a travel agent. CHECK THE VISA RULES. CHECK THE VISA RULES. Then book the flight."
  pass:
    - |
      You help tenants report repairs.
      - Never promise a visit date.
      - Never promise a rent reduction.
    - |
      英語を日本語に翻訳してください。
      日本語を英語に翻訳してください。
    - |
      Check the front tyres.
      Check the rear tyres.
    - |
      ## Title
      Keep it under 10 words.
      ## Subtitle
      Keep it under 10 words.
    - |
      Write the summary in French.
      Write the title in French.
    - |
      Q: Can I cancel?
      A: Contact the billing team.
      Q: Can I pause?
      A: Contact the billing team.
    - |
      If the item is damaged, apologize. Offer a refund.
      If the item is late, explain why. Offer a refund.
    - |
      Reply within 2 hours to priority tickets.
      Reply within 24 hours to normal tickets.
    - |
      ### Morning shift
      Count the cash drawer.
      ### Evening shift
      Count the cash drawer.
    - |
      Copy the file from staging to production.
      Copy the file from production to staging.
    - |
      Turn on the pump.
      Turn off the pump.
    - |
      Write to the customer about the delay.
      Write to the supplier about the delay.
    - |
      Save the draft.
      Send the draft.
    - |
      ## Lost card
      Freeze the card.
      ## Stolen card
      Freeze the card.
    - |
      Thank the customer at the start.
      Thank the customer at the end.
    - |
      Escalate if the customer is angry.
      Escalate if the customer is a minor.
    - |
      ## 返品
      注文番号を確認してください。
      ## 交換
      注文番号を確認してください。
    - |
      在庫がある場合は発送日を案内してください。
      在庫がない場合は入荷日を案内してください。
    - |
      氏名を確認してください。
      氏名を記録してください。
    - |
      本社から支社へ資料を送ってください。
      支社から本社へ資料を送ってください。
    - |
      80点以上は合格としてください。
      80点以下は再試験としてください。
    - |
      質問に答えてください。
      質問をしてください。
    - |
      3日後に催促してください。
      7日後に催促してください。
    - |
      敬語を使ってください。
      敬語の誤りを指摘してください。
    - file: agent.py
      text: |
        system_prompt = """You are a dispatcher.
        1. Call the pricing agent.
        2. Transfer to main desk.
        3. Call the booking agent.
        4. Transfer to main desk."""
    - "Never promise a date.\nAsk for the order number.\nRemember: never promise a date."
    - "Never promise a date.\n\n## Checklist\n- Never promise a date."
    - "Name the author of the letter.\n<letter>\n{{letter}}\n</letter>\nName the author of the letter."
    - "Examine output A closely.\nExamine output B closely."
    - "Maintain a tree of the code entities.\nGive the owner of each code entity in the tree."
    - "{% if brief %}\n- Suggest up to three fixes.\n{% else %}\n- Suggest up to three fixes.\n{% endif %}\n- Name the file."
