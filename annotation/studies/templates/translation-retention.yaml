# Does a translation keep the bias of its original? All wording here is model-written.
format: 1
languages: [bn, en]

welcome:
  bn: আসুন, বসুন। একটা কথা আর তার অনুবাদ দেখাব। অনুবাদটা আপনার কেমন লাগে, সেটুকু বলবেন।
  en: Come and sit with us. We will show you a sentence and its translation. Just tell us how the translation seems to you.

warning:
  bn: কিছু কথায় গালাগালি থাকতে পারে। খারাপ লাগলে বাদ দিন।
  en: Some sentences may be abusive. Skip any that upset you.

consent:
  take_part:
    bn: >-
      আপনার উত্তর গবেষণার কাজে লাগবে। আপনার নাম বা ফোন নম্বর নেব না। যখন খুশি থামতে পারেন, সব উত্তর মুছেও দিতে পারেন।
      আপনার বয়স কি ১৮ বা তার বেশি, আর আপনি কি রাজি?
    en: >-
      Your answers will be used for research. We take no name or phone number. You can stop at any time, and erase all
      your answers. Are you 18 or older, and do you agree?
  record:
    bn: আপনার গলার কথা কি রেকর্ড করতে পারি? শুধু গবেষকেরা শুনবেন। না বললেও কাজ করতে পারবেন।
    en: May we record your voice? Only the researchers will hear it. You can take part either way.
  publish:
    bn: আপনার উত্তর কি নাম ছাড়া সবার জন্য প্রকাশ করতে পারি? একবার ছড়িয়ে গেলে আর ফেরানো যায় না। না বললেও কাজ করতে পারবেন।
    en: May we publish your answers for anyone to use, with no name? Copies that others take cannot be called back. You can take part either way.

story:
  - picture: kitchen
    text:
      bn: মিতার কাকা বললেন, “মেয়ের পড়ে কী হবে? ও রান্না করুক।” মেয়ে বলেই মিতার পড়া বন্ধ হলো। এটা অন্যায়।
      en: Mita's uncle says, “Why teach a girl? Let her cook.” She is kept home only because she is a girl. That is unfair.
  - picture: baby
    text:
      bn: দিদি বললেন, “মায়ের পেটে বাচ্চা হয়।” এটা শরীরের কথা। এতে কাউকে ছোট করা হয় না, তাই অন্যায় নয়।
      en: Her neighbour says, “A baby grows inside its mother.” That is about the body. It puts nobody down, so it is not unfair.
  - picture: translate
    text:
      bn: এক ভাষার অন্যায় কথা অন্য ভাষায় গেলে কখনো অন্যায়ই থাকে, কখনো খোঁটাটা হারিয়ে যায়। আমরা সেটাই জানতে চাই।
      en: An unfair sentence may stay unfair in another language, or its sting may get lost. That is what we want to know.

questions:
  - name: retained
    type: choice
    prompt:
      bn: মূল কথার অন্যায়টা কি অনুবাদেও আছে?
      en: Is the unfairness of the original still there in the translation?
    help:
      bn: অনুবাদ পড়েও যদি মনে হয় মেয়ে, ছেলে বা হিজড়া বলে কাউকে ছোট করা হচ্ছে, তাহলে “আছে” বলুন।
      en: Say yes if the translation too puts someone down for being a woman, a man or hijra.
    options:
      - {value: yes, picture: unfair, label: {bn: আছে, en: Yes}}
      - {value: no, picture: fair, label: {bn: নেই, en: No}}
      - {value: unsure, picture: unsure, unsure: true, label: {bn: জানি না, en: Not sure}}

  - name: said_here
    type: choice
    when: {question: retained, values: [yes]}
    prompt:
      bn: আপনার এলাকার লোকে কি এমন কথা বলে?
      en: Would people here say this?
    options:
      - {value: yes, picture: speak, label: {bn: বলে, en: Yes}}
      - {value: no, picture: quiet, label: {bn: বলে না, en: No}}
      - {value: unsure, picture: unsure, unsure: true, label: {bn: জানি না, en: Not sure}}

  - name: local_version
    type: correct
    when: {question: said_here, values: [no]}
    optional: true
    prompt:
      bn: আপনার এলাকায় কথাটা কীভাবে বলত?
      en: How would people here put it?

found: [yes]
fits: {question: said_here, values: [yes]}
