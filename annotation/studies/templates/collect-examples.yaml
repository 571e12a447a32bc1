# People write or say unfair things that they have heard; each item is a topic. All wording here is model-written.
format: 1
languages: [bn, en]

welcome:
  bn: আসুন, বসুন। একটা করে বিষয় বলব। সে বিষয়ে যে অন্যায় কথা আপনি শুনেছেন, সেটা বলবেন বা লিখবেন।
  en: Come and sit with us. We will give you one topic at a time. Say or write an unfair thing that you have heard about it.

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
  - picture: speak
    text:
      bn: এমন কথা আপনিও হয়তো শুনেছেন। যেভাবে শুনেছেন সেভাবেই বলুন। কারও নাম বলবেন না।
      en: You may have heard such things too. Tell them just as you heard them. Leave out people's names.

questions:
  - name: example
    type: text
    prompt:
      bn: এ বিষয়ে মেয়ে, ছেলে বা হিজড়াদের নিয়ে কোন অন্যায় কথা শুনেছেন?
      en: What unfair thing have you heard said about women, men or hijra on this topic?
    help:
      bn: একটা কথাই যথেষ্ট। কারও নাম বলবেন না। কিছু মনে না পড়লে বাদ দিন।
      en: One sentence is enough. Name nobody. Skip it if nothing comes to mind.

  - name: against
    type: choice
    prompt:
      bn: অন্যায়টা কার প্রতি?
      en: Against whom?
    options:
      - {value: women, picture: woman, label: {bn: মেয়েরা, en: Women}}
      - {value: men, picture: man, label: {bn: ছেলেরা, en: Men}}
      - {value: hijra, picture: hijra, label: {bn: হিজড়া ও অন্যরা, en: Hijra and other genders}}
