# Labels of passwords and keys, and the words that show a value to be something else.
password: [
  "password", "pgpassword", "passwd", "passphrase", "passcode", "pw",
  "パスワード", "パスフレーズ",
  ]
login: [
  "pass", "pwd", "login", "log in", "sign in", "credentials", "curl u", "sshpass",
  "ログイン", "認証情報", "パス", "合言葉",
  ]
key: [
  "api key", "apikey", "access key", "secret key", "private key", "account key", "subscription key", "license key",
  "master key", "signing key", "encryption key", "service key", "auth key", "app key", "admin key", "openai key",
  "secret", "token", "auth", "authorization", "bearer", "credential", "sig",
  "api キー", "アクセスキー", "認証キー", "ライセンスキー", "シークレットキー", "シークレット", "トークン",
  "秘密鍵",
  ]
bare-key: [
  "key",
  "キー", "鍵",
  ]
# Words that can stand between a label and its value without changing what it is.
links: [
  "is", "was", "to", "as", "now", "of", "value", "str", "string", "basic", "default",
  "は", "が", "を", "には", "として",
  ]
# A value after these is masked, but is too often harmless to be a finding.
loose-key: ["cookie"]
loose-links: [
  "provided", "supplied", "given",
  # What is left of a quotation mark in Python's bytes and in HTML.
  "b", "quot", "apos", "x27", "39",
  ]
# Before a label, these make it something that may be shown.
public: [
  "public", "public key", "publishable", "site", "page", "next", "continuation", "cursor", "sync", "csrf",
  "idempotency", "cache", "partition", "sort", "primary", "foreign", "object", "row", "hashed",
  "公開", "ページ",
  ]
# After a label, these name what the value really is.
other-things: [
  "id", "ids", "uuid", "guid", "hash", "hashed", "sha", "digest", "checksum", "fingerprint", "commit", "name",
  "url", "uri", "path", "file", "version", "arn", "address", "model", "type", "ticket", "request", "order", "if",
  "ハッシュ", "コミット", "番号", "ファイル",
  ]
# After these, a password that a person could think of is a guess at someone else's, or shows what not to do.
on-show: [
  "spray passwords", "password spray", "password spraying", "bad", "wrong", "weak", "insecure", "vulnerable",
  "hardcoded", "hard coded", "dummy", "fake",
  "パスワードスプレー", "悪い例", "脆弱", "ハードコード", "ダミー",
  ]
# What people write where a password would be, or about one.
not-passwords: [
  "pass", "p@ss", "p@$$", "p4ss", "pwd", "secret", "secure", "strong", "admin", "hunter2", "qwerty", "letmein",
  "123", "char", "digit", "hash", "crypt", "argon", "sha1", "sha2", "sha-", "sha5", "pbkdf", "aes", "base64",
  "oauth", "utf", "wrong", "attempt",
  ]
