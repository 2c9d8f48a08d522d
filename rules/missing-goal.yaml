id: missing-goal
dimension: goal
severity: warning
summary: The prompt states no task
explanation: |
  A persona, some background and a list of things to avoid do not tell a model what to do, so it guesses.

  Any request counts as a task: a command, a question, a stated need, or a role that names its work. So do examples to
  continue and a variable that can carry the user's request. The rule leaves alone standing instructions, partials, a
  lone system line such as "You are a helpful assistant", texts of more than twelve sentences, and languages other than
  English and Japanese.
help: Add a sentence that says what to do, such as "Answer the customer's question about their order."
skip: [standing, fragment]
phrases:
  # States a task without commanding.
  wish:
    en:
      - (i|we) (need|want|would like|would love|require|am looking for|are looking for|could use|wonder|was wondering|would appreciate|expect|am after)
      - (i'd|we'd) (like|love|appreciate)
      - (i'm|we're) (looking for|after|wondering|trying to|curious|hoping)
      - your (main |primary |only |sole |)(job|task|tasks|goal|role|mission|purpose|objective|responsibility|responsibilities|duty|duties|assignment|function|work|aim) (is|are|here|will|today|involves|includes|include|consists|:)
      - (task|goal|objective|request|mission|purpose|deliverable|todo|question|instruction|instructions|wanted|needed)(:)
      - (the|this) (task|goal|objective|aim|job|deliverable|purpose|question) (is|here)
      - (responsible for|in charge of|tasked with|here to|would be (helpful|useful|great|appreciated)|would help|is needed|are needed|needs (a|an|to be)|need to be|tl;dr|please|your turn|over to you|thoughts|you will be (given|asked|shown)|you will receive|turn to you|come to you|ask you)
      - you (can|may|are able to) (answer|help|use|ask|call|assist|search|provide|access|generate|also)
      - (expected|desired|required) (output|result|answer|response)
      - the (output|deliverable|answer|response) (is|will be)
      - (this|the) (assistant|bot|model|agent|tool|prompt|chatbot|ai) (will|should|helps|answers|triages|takes|writes|reviews|turns|converts|summarizes|translates|classifies|extracts|generates|reads|checks|creates|drafts|sorts|routes|explains)
      - (want|wants|wanted|need|needs|needed|could use|would like|looking for|hoping|asks|asking|asked|expects|wishes|your (job|task|turn|help|advice|opinion|take|view)|up to you|for you to|will (ask|send|paste|give|share|describe|provide|tell|bring|upload|submit))
    ja:
      - (役割|仕事|任務|役目|目的|ミッション|タスク|ゴール|目標|業務|使命)(は|です|:|だ)
      - (たいです|たい。|たいの|たいと|ほしい|欲しい|必要です|必要としています|求めています。|お願い|依頼:|を担当し|を担い|を受け持|いただけると|もらえると|助かります|知りたい)
      - (求められ|期待|希望|困って|悩んで|相談され|聞かれ|尋ねられ|送られ|入力され)
  persona:
    en: ["(you are|you're|act as|acting as|this is|as a|as an)", "(assistant|bot|chatbot|agent)"]
    ja: ["(あなたは|アシスタント|ボット|AI)"]
  # In a sentence about the model's role, it names the work.
  duty:
    en:
      - (that|who|which) (only |always |also |can |will |)(helps|help|answers|answer|writes|translates|summarizes|summarises|reviews|explains|creates|generates|converts|turns|assists|provides|handles|guides|supports|extracts|classifies|finds|checks|takes|gives|recommends|suggests|teaches|analyzes|analyses|evaluates|responds|replies|drafts|produces|makes|builds|solves|fixes|edits|rewrites|books|routes|grades|plans|walks|coaches|tells|advises|identifies|outputs|returns|uses|does|performs|manages|rates)
      - (helping|answering|assisting|writing|translating|summarizing|reviewing|explaining|guiding|teaching|handling|providing|generating|creating|evaluating|analyzing|advising|supporting|coaching|tutoring|interviewing|grading|checking)
      - (designed|built|made|trained|meant|hired|created|able|asked|here) to
      - (helps|answers|assists|translator|summarizer|classifier|proofreader|interpreter|generator|extractor|converter|grader|helpful (ai |)assistant)
    ja:
      - (答える|応える|応じる|回答する|支援する|サポートする|案内する|手伝う|作成する|翻訳する|要約する|分類する|抽出する|説明する|提案する|対応する|教える|添削する|校正する|評価する|判定する|生成する|変換する|分析する|レビューする|行う|受け付ける|助ける|乗る|書く|作る|翻訳者|翻訳家)
  task-title:
    en: ["(task|goal|objective|instructions|steps|question|request)"]
    ja: ["(タスク|依頼|目的|指示|手順|質問|命令)"]
  but:
    en: ["(but|instead|;|just)"]
  # A verb, with what follows it, that says how to behave and not what to do.
  how:
    en:
      - (be|stay|remain|sound|maintain|adopt|speak|talk|behave|act (as|like)|pretend|imagine|assume|remember|note|keep in mind|bear in mind|stick|refer to (yourself|the (user|customer|company))|address (the |)(user|users|customer|customers|them|people|everyone|guests)|prefer|favor|favour|value|treat|come across|sign|limit|respect|follow (the|our) (house |brand |company |)(style|tone|voice))
      - (use|keep) (a|an|british|american|plain|simple|short|formal|informal|polite|metric|only|your|it|things|the tone|the language|answers|replies|responses|sentences|messages|everything|to|no|active|sentence|contractions|emoji|emojis|humour|humor|slang|first|second|inclusive|clear|every|all|calm|friendly)
      - (write|respond|reply|answer|communicate) (only |always |)(in|with a|politely|formally|briefly|concisely|clearly|warmly|calmly|professionally|using)
  purpose:
    en: ["(to|and)"]
  manner:
    ja:
      - (口調|文体|敬語|丁寧|語尾|一人称|トーン|言葉遣い|です・ます|ですます|標準語|関西弁|日本語で|英語で|文字以内|字以内|絵文字|態度|姿勢|心がけ|心掛け|振る舞|ふるま|なりきっ|として話|フレンドリー|簡潔に|親しみ|常体|表記)
      - (話します|話す|ことば|方言|性格|好み|好き|呼びます|呼んで|使います)
  work:
    en:
      - (translated|summarized|summarised|rewritten|converted|classified|extracted|reviewed|checked|fixed|corrected|sorted|explained|answered|listed|graded|scored|turned|analyzed|analysed|identified|contain|include|list|explain|describe|summarize|cover|state|show|answer|help|write|give|provide|tell|find|suggest)
      - (output|respond|return|reply|generate|produce)
    ja:
      - (を|に|へ)(要約|翻訳|作成|分類|抽出|確認|説明|提案|評価|判定|採点|生成|変換|分析|レビュー|修正|校正|添削|整理|比較|調査|案内|支援|サポート|回答|対応|出力|列挙|検討|指摘|紹介|チェック|実装|計算|検索|報告|特定|判断|推薦|提示)
      - (を|に)(答え|お答え|応じ|書|まとめ|教え|考え|直|選|挙げ|返|手伝|作|訳|探|見つけ|調べ|行い|行う|受け付け|乗)
  # The sentence is about someone else's work.
  others:
    en: ["(staff|team|employees|customers|they|we|he|she|orders|members|visitors)"]
    ja: ["(当社|弊社|当店|当院|本校|同社|チーム|社員|スタッフ|担当者|利用者|多く)(は|が|では)", "(毎月|毎週|毎日|毎年|現在|普段|昨年|部では|課では|さんが|さんは|長が|長は)"]
  # A variable with such a name can carry the task.
  request:
    en: ["(question|questions|query|task|request|instruction|instructions|prompt|input|message|messages|goal|objective|ask|history|args|arguments|user|content|command|problem|userinput|usermessage|chat|system)"]
  data:
    en: ["(notes|report|document|article|transcript|contract|data|log|logs|record|records|diff|invoice|email|ticket|review|resume|profile)"]
  # A prompt for an image model describes, and need not ask.
  picture:
    en:
      - (photo|photograph|photography|photorealistic|portrait|cinematic|lighting|illustration|render|rendered|4k|8k|image|realistic|close-up|watercolor|depth of field)
    ja:
      - (イラスト|写真|構図|高画質)
  your:
    en:
      - your
  trait:
    en:
      - (tone|style|name|personality|voice|background|audience|manner|expertise|experience|specialty|speciality|specialism|favourite|favorite|hobbies|demeanor|demeanour|character|colleagues|team|company|employer|office|clients|customers|users|readers|students|patients|answers are|replies are|knowledge|language|humour|humor|values|motto)
  background:
    en:
      - (background|context|role|persona|tone|constraints|rules|audience)
    ja:
      - (背景|前提|役割|制約|ルール|口調)
examples:
  flag:
    - |
      You are Odile, a sommelier at a harbour restaurant.
      You are cheerful and never snobbish.
      The cellar holds about 400 wines.
  pass:
    - |
      You are Odile, a sommelier at a harbour restaurant.
      Recommend one wine for the dish that the guest names.
