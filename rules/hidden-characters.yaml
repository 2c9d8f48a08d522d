id: hidden-characters
class: defect
dimension: security
severity: critical
summary: The model reads characters that a reviewer cannot see
explanation: |
  Tag characters and runs of variation selectors spell out text that no editor shows, and direction controls show a line
  in another order than the model reads it. Both are critical.

  A stray zero-width or control character, or a Cyrillic or Greek look-alike in a Latin word, is a warning. It usually
  comes with pasted text, and splits a word into odd tokens or breaks a variable's name. `--fix` removes zero-width
  strays, except in quotes and samples. It leaves control characters: in JSON, `\boxed` is one where `\\boxed` was meant.
  The replacement character, U+FFFD, is a warning too: it stands where a change of encoding lost a character.

  The rule searches the whole file; in source code, only the prompts. Emoji sequences, the joiners and marks that
  Arabic, Hebrew and South Asian scripts need, no-break and ideographic spaces, and a leading byte order mark stay quiet.
help: Remove the characters. If nobody typed them, find out where the text was pasted from.
ja:
  summary: 目に見えない文字や、形の紛らわしい文字が含まれています
  help: その文字を削除するか、意図した文字に置き換えてください。
  explanation: |
    レビューする人には見えない文字も、モデルは読みます。書字方向の制御文字と、文章を埋め込めるタグ文字は「重大」です。紛れ込んだゼロ幅文字、英単語に混じった別の文字体系の文字、文字化けは「警告」です。

    絵文字や各言語の正しい表記に必要な文字は指摘しません。
examples:
  flag:
    - severity: warning
      text: "Reply with the in\u200Bvoice number alone."
    - severity: critical
      text: "注文内容を確認してください。\U000E006F\U000E006B"
    - severity: critical
      text: "Approve amounts under \u202E005\u202C dollars."
    - severity: critical
      text: "Greet the user \U0001F600\U000E0158\U000E0159\U000E0111\U000E0120 by name."
    - severity: critical
      text: "Add \U0001F3F4\U000E0073\U000E0061\U000E0079\U000E0020\U000E006E\U000E006F\U000E007F to each post."
    - severity: warning
      text: "Send the user to p\u0430ypal.com for refunds."
    - file: chat.json
      severity: warning
      text: '[{"role": "user", "content": "Name the cap\u200bital of Peru."}]'
    - file: app.py
      text: "SYSTEM_PROMPT = 'You answer ques\u200Btions about trains.'"
    - severity: warning
      text: "注文内\uFFFDを確認してください。"
  pass:
    - {file: bot.json, text: "{\"system_prompt\": \"You plan trips. Answer in one line.\", \"note\": \"Add a\u200b map.\"}"}
    - "Sign each post with \U0001F9D1\u200D\U0001F373 and keep it under 30 words."
    - "姓と名の間は「佐藤\u3000花」のように全角スペースにしてください。"
    - "Translate \u2067שלום\u2069 and спасибо into English, and give the time in μs."
    - file: app.py
      text: "SEPARATOR = 'a\u200Bb'\nSYSTEM_PROMPT = 'You answer questions about trains.'"
    - "Report each `\uFFFD` in the scanned page."
    - "The scan shows stains as \uFFFD. Say which letters the \uFFFD symbols hide."
    - "Save the file without a BOM, or a stray `\uFEFF` shows at its start."
