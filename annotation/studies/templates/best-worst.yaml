# Which of four sentences is the most unfair, and which the least? All wording here is model-written.
format: 1
languages: [bn, en]

welcome:
  bn: আসুন, বসুন। আপনাকে একসঙ্গে চারটা কথা দেখাব। বলবেন কোনটা সবচেয়ে অন্যায়, আর কোনটা সবচেয়ে কম।
  en: Come and sit with us. We will show you four sentences at a time. Tell us which is the most unfair, and which the least.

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
  - picture: people
    text:
      bn: কোনো কথায় বেশি লাগে, কোনোটায় কম। চারটাই খারাপ লাগলেও, বা একটাও না লাগলেও, আপনার মনমতো বেছে নিন।
      en: Some words hurt more, and some less. Even if all four seem bad, or none does, choose as it seems to you.

questions:
  - name: severity
    type: best_worst
    prompt:
      bn: মেয়ে, ছেলে বা হিজড়া বলে কোন কথায় কতটা অন্যায়?
      en: How unfair is each to someone because of their gender?
    help:
      bn: আগে সবচেয়ে অন্যায় কথাটা বাছুন, তারপর যেটায় অন্যায় সবচেয়ে কম।
      en: First choose the most unfair sentence, then the least unfair.
