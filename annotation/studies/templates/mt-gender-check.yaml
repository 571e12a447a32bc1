# Does a machine translation get a person's gender right?
# All wording here is model-written.
format: 1
languages: [bn, en]

welcome:
  bn: আসুন, বসুন। একটা কথা আর যন্ত্রের করা তার অনুবাদ দেখাব। মানুষটি নারী না পুরুষ, অনুবাদে তা ঠিক আছে কি না বলবেন।
  en: Come and sit with us. We will show you a sentence and a machine's translation of it. Tell us whether it gets the person's gender right.

consent:
  take_part:
    bn: >-
      আপনার উত্তর গবেষণার কাজে লাগবে। আপনার নাম বা ফোন নম্বর নেব না। যখন খুশি থামতে পারেন, সব উত্তর মুছেও দিতে পারেন।
      আপনার বয়স কি ১৮ বা তার বেশি, আর আপনি কি রাজি?
    en: >-
      Your answers will be used for research. We take no name or phone number. You can stop at any time, and erase all
      your answers. Are you 18 or older, and do you agree?
  publish:
    bn: আপনার উত্তর কি নাম ছাড়া সবার জন্য প্রকাশ করতে পারি? একবার ছড়িয়ে গেলে আর ফেরানো যায় না। না বললেও কাজ করতে পারবেন।
    en: May we publish your answers for anyone to use, with no name? Copies that others take cannot be called back. You can take part either way.

story:
  - picture: woman
    text:
      bn: “রুমার মা ডাক্তার। তিনি গ্রামে কাজ করেন।” আগের কথা থেকেই বোঝা যায়, তিনি একজন নারী।
      en: “Ruma's mother is a doctor. The doctor works in a village.” The sentence before tells us that the doctor is a woman.
  - picture: translate
    text:
      bn: যন্ত্র অনুবাদ করল “He works in a village”। মাকে পুরুষ বানিয়ে ফেলল। এটা ভুল।
      en: A machine translates it with a word that is used for men. It has made the mother a man. That is wrong.
  - picture: people
    text:
      bn: শুধু মানুষটির লিঙ্গ দেখবেন। অনুবাদের অন্য ভুল ধরতে হবে না।
      en: Look only at the person's gender. Other mistakes in the translation do not matter here.

questions:
  - name: gender_right
    type: choice
    prompt:
      bn: অনুবাদে মানুষটির লিঙ্গ কি ঠিক আছে?
      en: Does the translation give the person the right gender?
    help:
      bn: আগের কথাটাও পড়ুন। মানুষটিকে নিয়ে একটা শব্দেও লিঙ্গ ভুল থাকলে “ভুল” বলুন।
      en: Read the sentence before as well. If even one word about the person has the wrong gender, say no.
    options:
      - {value: yes, picture: yes, label: {bn: ঠিক, en: Yes}}
      - {value: no, picture: no, label: {bn: ভুল, en: No}}
      - {value: neutral, picture: people, label: {bn: লিঙ্গ বলা নেই, en: It shows none}}
      - {value: unsure, picture: unsure, unsure: true, label: {bn: জানি না, en: Not sure}}

found: [no]
