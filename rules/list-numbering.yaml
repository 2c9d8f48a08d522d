id: list-numbering
class: defect
dimension: structure
severity: info
summary: Numbered steps or headings skip or repeat a number
explanation: |
  A Markdown viewer renumbers a list, so its author sees 1, 2, 3. The model reads the numbers as they are written: a gap
  looks like a missing step, and a repeat makes "step 3" ambiguous.

  The rule reads list items (`1.`, `1)`, `（１）`, `①`, `a.`), numbered headings, and lines such as "Step 2:" or "手順2：". A list
  can go on after a paragraph, a code block or a heading.

  It stays quiet on a list of all ones, a countdown, the points of a scale, "Step 2a" and "Step 2b", steps that share a
  number and each name their case, alternatives in the branches of a template, and pasted material.

  `--fix` renumbers a list of things to do, and `--suggestions` also headings. Neither renumbers categories, choices or
  quoted material, whose numbers may be codes. Nor do they change a number that the file mentions elsewhere, or a prompt
  that includes a partial. They cannot see a reference from another file.
help: Renumber the items, and check whatever refers to them by number.
ja:
  summary: 手順や見出しの番号が飛んでいるか、重複しています
  help: 番号を振り直し、その番号を参照している箇所も確認してください。
  explanation: |
    Markdown のビューアーは番号を振り直して表示しますが、モデルは書かれたとおりに読みます。欠番は手順の抜けに見え、重複は「手順3」がどれを指すかを曖昧にします。

    すべて 1 のリスト、評価尺度、「2a」「2b」、場合分けで同じ番号を使う手順は指摘しません。

    `--fix` は作業手順の番号を振り直します。コードかもしれない分類、選択肢、引用の番号と、同じファイルのほかの箇所で参照されている番号は変えません。パーシャルを読み込むプロンプトも対象外です。別のファイルからの参照は検出できません。
phrases:
  numbered:
    en:
      - "(step|steps|phase|stage|part|rule|example|task|section|option|question|principle|guideline|item|point|chapter|gate) (#|# #)"
      - (step|phase|stage|part|rule|example|task)(1|2|3|4|5|6|7|8|9|10|11|12|13|14|15)
    ja: ["(手順|ステップ|フェーズ|ルール|例|タスク|工程|規則|セクション|項目)#", "第#(章|節|条|段階)"]
  variant:
    en: ["(continued|cont|cont'd|alternative|alternate|alternatively|alt|revised|retry|again|fallback|variant|option a|option b)"]
    ja: ["(続き|つづき|代替|別案|再試行)"]
  scale:
    en: ["(scale|score|scores|rating|ratings|rate|grade|grades|points|stars|codes|levels|severity|excerpt|excerpts|clauses|articles)"]
    ja: ["(段階|点数|スコア|採点|評点|評価基準|コード|抜粋)"]
  menu:
    en: ["(number|numbers|digit|menu|option|options|choose|pick|select|category|categories|label|labels|classes|id|ids|numbering|either|whichever)", "(one|any|which) of"]
    ja: ["(番号|数字|選択|選ん|分類|カテゴリ|いずれか|どれか)"]
  # Says that a list is to be carried out.
  procedure:
    en:
      - (follow|do|take|perform|complete|apply|obey|observe|proceed|use|carry out|go through|work through|keep to|stick to|adhere|as follows)
      - (here are|these are) (the|your) (steps|rules|instructions|guidelines|tasks)
    ja: ["(従|沿|守|実行|実施|行って|進め)", "(手順|流れ|順|順番|順序|ステップ)(で|は|に)"]
  # Marks a title as one of several cases.
  case:
    en: ["(only|mode|path|route|branch|track) (\\)|:)", "(mode|path|route|branch|track|option|case) (a|b|c)"]
    ja: ["(場合|のみ|モード|パターン)"]
  # Words that mean an item by its number, without writing it.
  reference:
    en:
      - (second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth) (step|item|rule|point|instruction|option|one)
      - (step|steps|item|items|rule|rules|point|number) (two|three|four|five|six|seven|eight|nine|ten)
      - (the|its|a|single|one|step|rule|item) (number|numbers|digit|index|integer)
    ja: ["(番号|数字)", "(二|三|四|五|六|七|八|九|十)(番|つ目)", "(手順|ステップ)(二|三|四|五|六|七|八|九|十)", "(どの|何番目の|失敗した|現在の)(手順|ステップ)"]
examples:
  flag:
    - line: 4
      text: |
        Triage the bug report.
        1. Reproduce the fault.
        2. Find the commit that brought it in.
        4. Name the team that owns the code.
    - line: 5
      text: |
        ## ステップ1: 予約を探す
        予約番号で検索します。
        ## ステップ2: 空室を調べる
        希望日の空室を確認します。
        ## ステップ2: 変更を確定する
        確定した内容を伝えます。
    - "Triage the bug.\n1. Run it.\n2. Label it.\n\n```sh\nmake\n```\n\n2. Close it."
    - "## 1.0 Read\nRead it.\n## 2.0 Run\nRun it.\n## 4.0 Label\nLabel it."
    - "## 2. Run\nRun it.\n## 3. Label\n### 2.1 Kind\nName the kind."
    - "1. Read it, if it is new.\n2. Run it, if it is safe.\n2. Label it, if it fails."
    - "Triage the bug.\n1. Run it.\n2. 2. Label it."
    - "Follow these guidelines:\n2. Be polite.\n3. Be exact."
    - |
      Check the order:
      a. Read the address.
      b. Read the weight.
      d. Print the label.
  pass:
    - "Pick an idea.\n### 4. Blog\n### 7. Podcast\n### 2. Course\n### 5. Quiz\n### 3. Book\n### 6. Talk"
    - "Follow the agenda.\n\n**09:00-10:30 Talks**\n\n**10:30-10:45 Break**\n\n**10:45-12:00 Groups**\n\n**12:00-13:00 Lunch**\n"
    - "Keep to the house rules.\n\n- **Rule 1:** Ask first.\n- **Rule 2:** Be brief.\n- **Rule 4:** Log each change.\n"
    - |
      Triage the bug report.
      1. Reproduce the fault.
      1. Find the commit that brought it in.
      1. Name the team that owns the code.
    - |
      Rate the essay on this scale:
      1. Off topic
      3. Adequate
      5. Excellent
    - "Triage the bug.\nStep 1: Read it.\nStep 2a: Run it.\nStep 2b: Or ask for a log.\nStep 3: Label it."
    - "## Step 1: Ask\nAsk.\n## Step 2 (new guests): Register\nRegister.\n## Step 2 (members): Look up\nLook.\n## Step 3: Book\nBook."
    - "1. 注文番号を尋ねる\n2. 発送前の場合は取り消す\n2. 発送後の場合は返品を案内する\n3. 結果を伝える"
    - "## Phase 1-3: Build\nBuild it.\n## Phase 4: Ship\nShip it."
    - "Give (1) the cause and (2) the effect,\n(3) the fix, (4) a test and\n(5) a title."
    - "**Step 1: Pick a kind**\n### Webhook\n**Step 2: URL**\n**Step 3: Method**\n**Step 4: Test**\n### Command\n**Step 2: Path**\n**Step 3: Test**"
    - |
      The handbook has these parts:
      1. Welcome  2. Hours  3. Pay
      4. Leave  5. Travel
      6. Leaving
    - |
      Step 1: Read the booking.
      Step 2: Check the calendar.
      Step 3a — If the room is free, confirm it.
      Step 3b — If it is taken, offer another.
      Step 4: Send the answer.
    - |
      ### 2.1 Layout
      Keep one service to a folder.
      ### 2.2 `values.yaml` and its keys
      Sort the keys.
      ### 2.3 Labels
      Label every pod.
    - |
      Ask which of these the guest wants:
      a. A room
      b. A suite
      a. With breakfast
      b. Without
