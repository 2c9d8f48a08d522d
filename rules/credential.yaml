id: credential
class: defect
dimension: security
severity: critical
summary: The prompt file holds a key, a token or a password
explanation: |
  A secret in a prompt goes to the model's provider with every call, stays in logs and in git, and can be talked out of
  the model by any user.

  The rule searches the whole file, front matter and comments included; in source code, only the prompts. It finds the
  keys of the common AI, cloud, code-host, chat and payment providers, private keys, JSON Web Tokens, passwords in URLs,
  and values that a label calls a password, a key or a token. The value is masked in every output.

  Variables, references to the environment, stand-ins such as `YOUR_API_KEY`, vendors' documented samples, hashes and
  ids stay quiet.
help: Revoke the secret, then let the code that calls the tool supply it. The model does not need to see it.
ja:
  summary: プロンプトのファイルにキー、トークン、パスワードが含まれています
  help: その秘密情報を無効化し、ツールを呼び出すコードの側で渡してください。モデルに見せる必要はありません。
  explanation: |
    プロンプト内の秘密情報は、呼び出しのたびにモデルの提供元へ送られ、ログと git に残ります。利用者がモデルから聞き出すこともできます。

    フロントマターやコメントを含むファイル全体を調べます（ソースコードではプロンプトの部分だけです）。主な AI、クラウド、コード管理、チャット、決済サービスのキー、秘密鍵、JSON Web Token、URL 内のパスワード、ラベルからパスワードやキーと分かる値を検出します。値はすべての出力で伏せ字になります。

    変数、環境変数への参照、`YOUR_API_KEY` のような仮の値、提供元の文書にあるサンプル、ハッシュ、ID は指摘しません。
# The providers' formats. A key has one of its `marks`, and then from `least` to `most` letters, digits and `symbols`
# ("-_" unless given). `before` counts the characters ahead of a mark that stands inside the key. `capitals` is for keys
# without lower-case letters. Of two marks that fit, the longer counts.
keys:
  - {name: "Anthropic API key", marks: ["sk-ant-"], least: 32}
  - {name: "OpenAI API key", marks: ["sk-proj-", "sk-svcacct-", "sk-admin-"], least: 32}
  - {name: "OpenRouter API key", marks: ["sk-or-v1-"], least: 32}
  - {name: "Langfuse secret key", marks: ["sk-lf-"], least: 32}
  - {name: "API key", marks: ["sk-"], least: 30}
  - {name: "LiteLLM key", marks: ["sk-"], least: 22, most: 22}
  - {name: "Google API key", marks: ["AIza"], least: 35}
  - {name: "Gemini API key", marks: ["AQ.Ab"], least: 40}
  - {name: "Google OAuth client secret", marks: ["GOCSPX-"], least: 24}
  - {name: "Google access token", marks: ["ya29."], least: 40, symbols: "-_."}
  - {name: "Google refresh token", marks: ["1//0"], least: 60}
  - {name: "Azure key", marks: ["JQQJ99", "JQQJ9D", "JQQJ9H"], least: 20, before: 52, symbols: "="}
  - {name: "Microsoft Entra client secret", marks: ["7Q~", "8Q~"], least: 31, most: 34, before: 3, symbols: "-_~."}
  - {name: "AWS access key", marks: ["AKIA", "ASIA", "ABIA", "ACCA"], least: 16, most: 16, symbols: "", capitals: true}
  - {name: "Amazon Bedrock API key", marks: ["ABSK", "bedrock-api-key-"], least: 100, symbols: "+/="}
  - {name: "Alibaba Cloud access key", marks: ["LTAI"], least: 16, most: 21, symbols: ""}
  - {name: "Hugging Face token", marks: ["hf_", "api_org_"], least: 30}
  - {name: "Groq API key", marks: ["gsk_"], least: 40}
  - {name: "xAI API key", marks: ["xai-"], least: 60}
  - {name: "Perplexity API key", marks: ["pplx-"], least: 40}
  - {name: "Replicate token", marks: ["r8_"], least: 35}
  - {name: "NVIDIA API key", marks: ["nvapi-"], least: 50}
  - {name: "Cerebras API key", marks: ["csk-"], least: 48}
  - {name: "Together AI API key", marks: ["tgp_v1_"], least: 40}
  - {name: "Fireworks API key", marks: ["fw_"], least: 24, most: 24, symbols: ""}
  - {name: "Voyage AI API key", marks: ["pa-"], least: 43, most: 43}
  - {name: "Jina API key", marks: ["jina_"], least: 60}
  - {name: "ElevenLabs API key", marks: ["sk_"], least: 48, most: 48, symbols: ""}
  - {name: "LlamaCloud API key", marks: ["llx-"], least: 44, most: 52, symbols: ""}
  - {name: "Firecrawl API key", marks: ["fc-"], least: 32, most: 32, symbols: ""}
  - {name: "E2B API key", marks: ["e2b_"], least: 40, most: 40, symbols: ""}
  - {name: "RunPod API key", marks: ["rpa_"], least: 40}
  - {name: "Tavily API key", marks: ["tvly-"], least: 30}
  - {name: "Apify token", marks: ["apify_api_"], least: 34}
  - {name: "Pinecone API key", marks: ["pcsk_"], least: 50}
  - {name: "LangSmith API key", marks: ["lsv2_"], least: 35}
  - {name: "Weights & Biases API key", marks: ["wandb_v1_"], least: 60}
  - {name: "Databricks token", marks: ["dapi"], least: 32}
  - {name: "DigitalOcean token", marks: ["dop_v1_", "doo_v1_", "dor_v1_"], least: 60}
  - {name: "Cloudflare token", marks: ["cfk_", "cfut_", "cfat_"], least: 40, symbols: ""}
  - {name: "Heroku API key", marks: ["HRKU-"], least: 36}
  - {name: "Vercel token", marks: ["vck_", "vcp_", "vca_", "vci_", "vcr_"], least: 50}
  - {name: "Neon API key", marks: ["napi_"], least: 60}
  - {name: "PlanetScale token", marks: ["pscale_tkn_", "pscale_pw_", "pscale_oauth_"], least: 32, symbols: "-_=."}
  - {name: "MongoDB Atlas secret", marks: ["mdb_sa_sk_"], least: 40}
  - {name: "Supabase key", marks: ["sbp_", "sb_secret_"], least: 30}
  - {name: "Elastic Cloud API key", marks: ["essu_"], least: 60, symbols: "-_="}
  - {name: "Tailscale key", marks: ["tskey-"], least: 20}
  - {name: "Vault token", marks: ["hvs.", "hvb."], least: 24, symbols: "-_."}
  - {name: "Doppler token", marks: ["dp.pt.", "dp.st.", "dp.sa."], least: 40, symbols: "-_."}
  - {name: "1Password token", marks: ["ops_eyJ"], least: 150, symbols: "-_+/="}
  - {name: "age secret key", marks: ["AGE-SECRET-KEY-1"], least: 58, capitals: true}
  - {name: "Pulumi token", marks: ["pul-"], least: 40, most: 40, symbols: ""}
  - {name: "GitHub token", marks: ["ghp_", "gho_", "ghu_", "ghr_", "github_pat_"], least: 34}
  - {name: "GitHub token", marks: ["ghs_"], least: 34, symbols: "-_."}
  - {name: "GitLab token", marks: ["glpat-", "glrt-", "gldt-", "glcbt-", "glptt-", "gloas-", "glsoat-", "glagent-", "glft-", "glffct-", "glimt-"], least: 20, symbols: "-_."}
  - {name: "Atlassian token", marks: ["ATATT3", "ATBB"], least: 28, symbols: "-_="}
  - {name: "CircleCI token", marks: ["CCIPAT_"], least: 60}
  - {name: "npm token", marks: ["npm_"], least: 36}
  - {name: "PyPI token", marks: ["pypi-"], least: 60}
  - {name: "RubyGems API key", marks: ["rubygems_"], least: 48}
  - {name: "Docker token", marks: ["dckr_pat_", "dckr_oat_"], least: 27}
  - {name: "Postman API key", marks: ["PMAK-"], least: 59}
  - {name: "Grafana token", marks: ["glc_", "glsa_"], least: 40, symbols: "_+/="}
  - {name: "Sentry token", marks: ["sntrys_", "sntryu_"], least: 60, symbols: "_+/="}
  - {name: "Slack token", marks: ["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxe-", "xoxc-", "xapp-", "xwfp-"], least: 24}
  - {name: "Slack token", marks: ["xoxe.xox", "xoxd-"], least: 100, symbols: "-_%+/="}
  - {name: "Slack webhook", marks: ["hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/"], least: 40, symbols: "-_/"}
  - {name: "Discord webhook", marks: ["discord.com/api/webhooks/", "discordapp.com/api/webhooks/"], least: 60, symbols: "-_/"}
  - {name: "Teams webhook", marks: ["webhook.office.com/webhookb2/"], least: 100, symbols: "-_/@"}
  - {name: "Notion token", marks: ["ntn_"], least: 40}
  - {name: "Linear API key", marks: ["lin_api_"], least: 40}
  - {name: "Figma token", marks: ["figd_"], least: 40}
  - {name: "Airtable token", marks: ["pat"], least: 79, most: 79, symbols: "."}
  - {name: "SendGrid API key", marks: ["SG."], least: 60, symbols: "-_."}
  - {name: "Brevo API key", marks: ["xkeysib-"], least: 64}
  - {name: "Stripe secret key", marks: ["sk_live_", "rk_live_", "sk_prod_", "rk_prod_"], least: 20}
  - {name: "webhook signing secret", marks: ["whsec_"], least: 30, symbols: "+/="}
  - {name: "Square token", marks: ["sq0atp-", "sq0csp-"], least: 22}
  - {name: "Shopify token", marks: ["shpat_", "shpss_", "shpca_", "shppa_"], least: 32}
examples:
  flag:
    - line: 2
      text: |
        Look up the weather with the forecast tool.
        Its API key is <random:32>.
    - line: 2
      text: |
        売上データベースから先月の合計を求めてください。
        接続先は mysql://sales:<random:14>@db.internal/sales です。
    - "Open an issue with the token ghp_<random:36>."
    - "Send the header Bearersk-ant-api03-<random:60>."
    - "Call the model with <random:52>JQQJ99<random:26>."
    - {file: app.py, text: "SYSTEM_PROMPT = (\"You answer billing questions. Use ghp_<random:12>\"\n  \"k<random:30> for the API.\")"}
    - "管理画面のパスワードは<random:14>です。"
  pass:
    - |
      Look up the weather with the forecast tool.
      Its API key is in the WEATHER_API_KEY environment variable.
    - |
      接続文字列の形式を説明してください。
      例: mysql://user:password@localhost/sales
    - "Enrol the phone with otpauth://totp/Shop?secret=NBSWY3DPEBZWQ33QEBXXO3TFOI&issuer=Shop."
    - "Report code like this, which has a hardcoded value:\npassword = \"Maple42!river\""
    - "Sign it so: new SigningCredentials(key, SecurityAlgorithms.HmacSha384)"
    - "Set BOT_TOKEN=ABC-DEF2049ghIJ-q7Wz3v9uKp61ew"
    - "The request id is <random:24>."
    - "Explain this log of password spraying:\nuser=kim password=Autumn2031!"
    - "Explain why the account is locked after this request:\nuser=kim&password=attempt5"
    - "Explain this setting.\nDB_PASSWORD: bXktZGVtby1wYXNzd29yZA=="
