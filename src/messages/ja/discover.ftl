discover-matches-nothing = 該当するプロンプトファイルがありません
discover-matches-nothing-help = パスと、設定の `check.exclude` を確認してください。
discover-no-prompt-in = このファイルにプロンプトが見つからず、何も検査されていません
discover-no-prompt-help = プロンプトを含む場合は、設定の `check.overrides` で `format` を指定してください。含まない場合は対象から外してください。
discover-passed-over = 変更されましたが検査していないファイル: { $files }{ $more ->
        [0] {""}
       *[other] {" "}ほか { $more } 件
    }。プロンプトは `check.include` に、それ以外は `check.exclude` に指定してください。
discover-unread-language = 未対応の言語で書かれたプロンプトは検査していません: { $files }{ $more ->
        [0] {""}
       *[other] {" "}ほか { $more } 件
    }。プロンプトファイルに移すか、`check.exclude` に指定してください。

discover-too-large = ファイルが上限の { $limit } MiB を超えています
discover-too-large-help = ファイルを分割するか、`check.exclude` に指定してください。
discover-binary = バイナリファイルか、BOM のない UTF-16 です
discover-not-utf8 = ファイルが UTF-8 ではありません
discover-not-utf8-help = UTF-8 で保存してください。プロンプトでなければ `check.exclude` に指定してください。
discover-empty = モデルに送る本文がありません
discover-empty-help = 本文を元に戻すか、ファイルを削除してください。意図して空にしている場合は `check.exclude` に指定してください。
discover-lfs = Git LFS のポインターのため、本文を検査できません
discover-lfs-help = 先に `git lfs pull` を実行するか、`lfs: true` を指定してチェックアウトしてください。
discover-unlisted = フォルダーの一覧を取得できません: { $cause }
discover-unlisted-help = フォルダーのアクセス権を確認してください。
discover-link-out = プロジェクトの外を指すリンクです
discover-link-out-help = ファイルの実体をプロジェクト内に置くか、リンク先を直接指定してください。
discover-no-version = プロンプトがありません
discover-no-version-help = プロンプトファイルの 2 つの版を指定してください。
discover-judged-anyway = { $path } は通常は対象外ですが、この変更で重大な指摘が生じたため検査しました。プロンプトでない場合は `check.exclude` に追加してください。
discover-no-longer-found = { $path } はプロンプトとして検査されていましたが、この変更の後は対象外になります。引き続きプロンプトとして使う場合は `check.include` に追加してください。
discover-outside = 作業ディレクトリの外で変更されたため、新しい重大な指摘だけを調べたファイル: { $files }{ $more ->
        [0] {""}
       *[other] {" "}ほか { $more } 件
    }。すべて検査するには、設定ファイルのあるフォルダーで実行してください。
discover-absent = チェックアウトされていないか、リンク先のファイルがないため、検査できません
discover-absent-help = ファイルをチェックアウトするか、リンクを直してください。プロンプトでない場合は `check.exclude` に追加してください。
