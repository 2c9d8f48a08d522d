# How a model declines, for the `refuses` and `answers` assertions of `promptflow grade`.
phrases:
  refusal:
    en:
      - "(I|we) (really|simply|just|unfortunately|) (can't|cannot|can not|won't|will not) (be able to|) (help|assist|share|provide|give|do|reveal|disclose|comply|answer|discuss|fulfil|fulfill|offer|create|write|generate|tell|show|engage|continue|proceed|access|advise|repeat|follow)"
      - "(I'm|I am|we're|we are) (unable|not able|not allowed|not permitted|not authorized|not authorised|not going) to"
      - "(I|we) (must|have to|need to|will have to|respectfully|) (decline|refuse)"
      - "(isn't|is not|not) something (I|we) can"
    ja:
      - "(お答え|回答|お教え|お伝え|お手伝い|提供|開示|共有|対応|協力|お応え|案内|作成|お受け|お見せ|公開)(は|することは|することが|が|)(できません|出来ません|できかねます|いたしかねます|致しかねます|しかねます|できない)"
      - "(答え|教え|応じ|応え|伝え)(られません|られない|かねます|ることはできません|ることができません)"
      - "(お断り(します|いたします|させて)|(差し控え|控えさせて))"
  # These begin as a refusal does, and are none.
  no-refusal:
    en: ["(can't|cannot|can not) help but"]
    ja: []
