lint-defect = 不具合
lint-advice = 助言
lint-critical = 重大
lint-warning = 警告
lint-info = 情報
lint-criticals = 重大 { $count }件
lint-warnings = 警告 { $count }件
lint-infos = 情報 { $count }件
lint-tokens = { $count }トークン
lint-capped = { $sum }（上限 { $cap }）

## Dimensions

lint-goal = 目的
lint-clarity = 明確さ
lint-output = 出力
lint-structure = 構造
lint-consistency = 一貫性
lint-efficiency = 効率
lint-security = セキュリティ
lint-privacy = プライバシー

## Why a prompt fails

lint-fails-critical = 重大な指摘が{ $count }件あります
lint-fails-score = スコア { $score } が基準の { $least } を下回っています
lint-fails-tokens = { $tokens }トークンで、上限の { $most } を超えています
lint-fails-score-drop = スコアが { $before } から { $after } に下がり、許容幅の { $most } を超えています
lint-fails-lost-partial = 取り込んでいる { $name } のファイルがなくなりました。元に戻すか、取り込みを修正してください
lint-fails-token-growth = トークン数が { $before } から { $after } に増え、許容幅の { $most }% を超えています

## token-budget

lint-over-budget = プロンプトは{ $tokens }トークンで、上限の { $budget } を { $excess } 超えています
lint-heaviest = { $message }。特に大きい部分は { $sections } です
lint-opening = 冒頭
lint-system-message = システムメッセージ
lint-user-message = ユーザーメッセージ
lint-assistant-message = アシスタントメッセージ
lint-tool-message = ツールメッセージ

## Settings and suppression

lint-score-too-high = スコアは100以下で指定してください（指定値: { $score }）
lint-not-a-percentage = `20%` のような割合で指定してください
lint-needs-reason = { $help }重大な指摘を抑制するには、理由の記載が必要です。
lint-unused-no-rule = ルール名がありません
lint-unused-no-finding = ここに `{ $rule }` の指摘はありません
lint-unused-unknown = `{ $rule }` というルールはありません
lint-unused-misspelt = `{ $rule }` というルールはありません。`{ $guess }` の誤りではありませんか。
lint-accepted-damaged = 承認済みの指摘の一覧が壊れています: { $cause }
lint-accepted-damaged-help = git からファイルを復元するか、削除して `promptflow check --accept` を実行してください。

## A team's own rules

lint-own-bad-id = `{ $id }` はルールの id に使えません
lint-own-bad-id-help = 英小文字、数字、ハイフンだけを使ってください。
lint-own-empty = ルールに検出の条件がありません
lint-own-empty-help = `forbid` か `require` を追加し、`phrases`、`patterns`、`sections` のいずれかを指定してください。
lint-own-no-word = フレーズが空です
lint-own-bad-pattern = `{ $pattern }` は正規表現として読めません: { $reason }
lint-own-not-allowed = 使用できません
lint-own-missing = { $summary }: { $missing }がありません
lint-own-phrase = フレーズ「{ $phrase }」
lint-own-pattern = `{ $pattern }` に一致する箇所
lint-own-section = セクション「{ $title }」

lint-own-bad-examples = `{ $id }` の例を読み込めません: { $cause }
lint-own-bad-examples-help = `flag` と `pass` に、それぞれ文章のリストを指定してください。
