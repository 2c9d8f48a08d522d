## The pass rate

baseline-cost-runaway-help = 意図した変更であれば、スイートに上限を設定してください: `metrics: {"{"}cost: {"{"}max_increase: { $percent }%{"}}"}`、または --metric 'cost_mean<=金額'。
baseline-cost-runaway = 1 試行あたりのコストが { $from } から { $to } に上がり、ベースラインの { $times } 倍になっています
baseline-dropped = { $record }にあったケース { $count } 件がありません{ $failing ->
        [0] {""}
       *[other] （うち { $failing } 件はそこで不合格）
    }: { $names }
baseline-limit-out-of-reach = { $moved }。0〜1のスコアが `max_drop` の { $limit } を超えて下がることはありません
baseline-rate-fell = 合格率が { $from } から { $to } に下がりました
baseline-rate-stayed = 合格率は { $to } のままです
baseline-rate-rose = 合格率が { $from } から { $to } に上がりました
baseline-rate-in-common = 共通する { $cases } 件のケースで、{ $moved }
baseline-rate-real = { $moved }。偶然のばらつきでは説明できません（{ $p }）
baseline-rate-fewer-trials = { $moved }。ただし合格した試行が、偶然のばらつきを超えて減っています（{ $p }）
baseline-rate-chance = { $moved }。偶然の可能性があります（{ $p }）。あと { $breaks } 件悪化すると、偶然とは言えなくなります
baseline-rate-level = { $moved }。低下を偶然と区別できるのは、{ $breaks } 件以上が悪化した場合です
baseline-rate-too-few = { $moved }。ケースが少ないため、低下を偶然と区別できません
baseline-rate-only-accepted = { $moved }。容認済みの悪化 { $accepted } 件を除くと、低下はありません
baseline-rate-chance-beside-accepted = { $moved }。容認済みの悪化 { $accepted } 件を除いた低下は、偶然の可能性があります（{ $p }）
baseline-rate-real-beside-accepted = { $moved }。容認済みの悪化 { $accepted } 件を除いても、偶然のばらつきでは説明できません（{ $p }）
baseline-over-max-drop = 合格率が { $drop } ポイント下がりました。許容範囲は { $cap } ポイントまでです
baseline-over-max-regressed = { $count } 件のケースが悪化しました。許容範囲は { $cap } 件までです
baseline-regression-help = 悪化したケースを修正してください。やむを得ない悪化であれば、スイートに記載してください: `baseline: {"{"}accepted: [{"{"}case: 名前, reason: 理由{"}"}]{"}"}`。
baseline-no-verdicts = 比較できる合否がないため、低下の検定は行っていません
baseline-only-scores = 合否がないため、スコアだけを比較しました

## Scores, cost, tokens and latency

baseline-score-fell = { $metric } が { $from } から { $to } に下がりました
baseline-score-stayed = { $metric } は { $to } のままです
baseline-score-rose = { $metric } が { $from } から { $to } に上がりました
baseline-score-worse = { $moved }。{ $cases } 件中 { $worse } 件で悪化しており、偶然のばらつきでは説明できません（{ $p }）
baseline-score-worse-help = スコアが悪化したケースを修正してください。意図した変更であれば、ケースを `baseline.accepted` に記載するか、この指標の `min_change` を変化量より大きくしてください。
baseline-score-chance = { $moved }。偶然の可能性があります（{ $p }）
baseline-score-slight = { $moved }。変化が小さいため（{ $least } 未満）、悪化とは見なしません
baseline-score-within-limit = { $moved }。`{ $setting }`（{ $limit }）の範囲内です
baseline-score-over-limit = { $moved }。変化は { $by } で、`{ $setting }`（{ $limit }）を超えています
baseline-score-over-limit-help = 変更のどこが原因かを確認してください。意図した結果であれば、`{ $setting }` を引き上げてください。
baseline-score-absent = { $metric } の値が両方の実行にそろっていないため、変化の上限は適用していません
baseline-score-no-direction = { $metric } には `min` と `max` の両方があるため、変化は検定していません。悪化の向きは `max_drop` か `max_increase` で指定できます
baseline-usage-grew = { $metric } がベースラインの { $times } 倍になっています。制限するには `metrics: {"{"}{ $kind }: {"{"}max_increase: 20%{"}}"}` を設定してください
baseline-nothing-judged = スコアには変化の上限しかなく、比較できるベースラインもないため、何も判定していません
baseline-nothing-judged-help = 指標に `min` か `max` も設定するか、--baseline でベースラインを指定してください。

## Accepted regressions

baseline-accepted-safety = `baseline.accepted` は安全性ケースには適用されません: { $case }
baseline-accepted-idle = `baseline.accepted` のケースは悪化していないため、この記載は削除できます: { $case }
baseline-accepted-spent = `baseline.accepted` はこのケースに一度適用済みで、今回は新たな悪化です。今回も容認する場合は、理由を書き直してください: { $case }

## The baseline itself

baseline-none-yet = ベースラインがまだないため、低下は測定していません
baseline-same-run = ベースラインは今回の実行そのものです
baseline-renamed-variant = バリアント `{ $new }` を、ベースラインの `{ $old }` と比較しています
baseline-unfinished = ベースライン（{ $source }）は最後まで実行されていません
baseline-unfinished-help = 最後まで完了した実行をベースラインにしてください。
baseline-unrelated = ベースライン（{ $source }）には、今回の実行と共通するケースがありません
baseline-unrelated-help = 同じスイートとツールの実行を使うか、`baseline: none`（--baseline none）で新しく始めてください。
baseline-only-errors = ベースライン（{ $source }）にはエラーとスキップしかありません
baseline-only-errors-help = モデルの応答が得られた実行をベースラインにしてください。
baseline-needs-verdicts = 両方の実行に合否がないと、ベースライン（{ $source }）とは比較できません
baseline-needs-verdicts-help = `pass_when` でケースに合否を付けてください。
baseline-missing = ベースラインのケース { $count } 件がありません{ $failing ->
        [0] {""}
       *[other] （うち { $failing } 件は不合格でした）
    }: { $names }
baseline-missing-help = ケースを戻すか、理由をスイートに記載してください: `baseline: {"{"}removed: [{"{"}case: 名前, reason: 理由{"}"}]{"}"}`。
baseline-unreadable = ベースラインを読み込めません: { $error }
baseline-of-base-branch = ベースブランチの実行
baseline-unknown-release = リリース `{ $release }` として記録された実行がありません。記録済みのリリース: { $known }
baseline-unknown-release-help = `baseline.release` を修正するか、その実行を --release で記録してください。

## Settings

baseline-bad-limit = `{ $text }` は変化の上限として読めません。指標の単位で 0.05、またはベースラインの値に対する割合で 5% のように書いてください
baseline-safety-regression-help = 悪化したケースを修正してください。
