id: unclosed-delimiter
dimension: structure
severity: warning
summary: A tag or code fence is left open, or is closed in the wrong place
explanation: |
  Tags and fences tell the model where a document or an example ends. Without its end, the instructions that follow read
  as part of the material.

  The rule finds a tag that is never closed, never opened, closed by another name, closed without its slash or closed
  across another; a fence that is never closed; and a fence that holds another of the same length, which ends it early.

  It stays quiet on tags that a sentence names ("reply in `<answer>` tags"), slots such as `Dear <name>`, generics, HTML
  elements that need no end, tags that are used as titles throughout, and a prompt that ends by opening the answer.

  `--fix` corrects a closing tag that is plainly a slip for the open one.
help: Close it where its content ends.
phrases:
  tag-word:
    en: ["> (tag|tags|is|are|contains|holds|means|section|block|element|should|must|will)"]
    ja: [">(タグ|は|には|の|を|に|で|と|が|内)"]
  optional-end:
    en: ["(br|hr|img|p|li|td|tr|th|dt|dd|wbr|col|eos|bos|pad|unk|sep|cls|mask|eot|eof|end|start_of_turn|end_of_turn|endoftext|image|audio|video|sys)"]
  template:
    en: ["(format|template|form|shape|pattern|structure|layout|like this|as follows)", "(exactly|token|marker|sentinel)", "(reply|respond|answer|end) with", "(output|return|print|emit|say)( only|):"]
    ja: ["(形式|フォーマット|テンプレート|ひな形|雛形|書式)", "とだけ", "を出力"]
  empty-in-html:
    en: ["(input|meta|link|area|base|embed|track|source)"]
examples:
  flag:
    - line: 2
      text: |
        List the action items in the minutes.
        <minutes>
        {{minutes}}

        Give each an owner.
    - line: 4
      text: |
        次の口コミを三行で要約してください。
        <reviews>
        {{reviews}}
        </review>
  pass:
    - |
      Reason in <notes> tags, then give the total in <total> tags.
    - |
      Write the page in this form:
      ````markdown
      ## Install
      ```sh
      make install
      ```
      ````
