# Words that the document model reads a sentence by.
phrases:
  condition:
    en: ["(if|when|whenever|unless|otherwise)"]
    ja: ["(場合|とき|なら)"]
