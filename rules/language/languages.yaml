# The languages that an answer can be asked for in. Each list is one language.
phrases:
  english: {en: [english], ja: [英語]}
  japanese: {en: [japanese], ja: [日本語]}
  french: {en: [french], ja: [フランス語]}
  german: {en: [german], ja: [ドイツ語]}
  spanish: {en: [spanish], ja: [スペイン語]}
  italian: {en: [italian], ja: [イタリア語]}
  portuguese: {en: [portuguese], ja: [ポルトガル語]}
  dutch: {en: [dutch], ja: [オランダ語]}
  russian: {en: [russian], ja: [ロシア語]}
  korean: {en: [korean], ja: [韓国語]}
  arabic: {en: [arabic], ja: [アラビア語]}
  hindi: {en: [hindi], ja: [ヒンディー語]}
  vietnamese: {en: [vietnamese], ja: [ベトナム語]}
  thai: {en: [thai], ja: [タイ語]}
  indonesian: {en: [indonesian], ja: [インドネシア語]}
  turkish: {en: [turkish], ja: [トルコ語]}
  polish: {en: [polish], ja: [ポーランド語]}
  swedish: {en: [swedish], ja: [スウェーデン語]}
  danish: {en: [danish], ja: [デンマーク語]}
  norwegian: {en: [norwegian], ja: [ノルウェー語]}
  finnish: {en: [finnish], ja: [フィンランド語]}
  greek: {en: [greek], ja: [ギリシャ語]}
  hebrew: {en: [hebrew], ja: [ヘブライ語]}
  czech: {en: [czech], ja: [チェコ語]}
  ukrainian: {en: [ukrainian], ja: [ウクライナ語]}
  chinese: {en: [chinese, mandarin], ja: [中国語]}
