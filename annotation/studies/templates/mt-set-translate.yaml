# Test set, step 3, made for you by step 2: translate the last sentence of a passage.
# All wording here is model-written.
format: 1
languages: [bn, en]

welcome:
  bn: আসুন, বসুন। একটা বাক্য আর তার আগের কথা দেখাব। আপনি বাক্যটা ইংরেজি ভাষায় লিখবেন।
  en: Come and sit with us. We will show you a sentence and what came before it. You put the sentence into English.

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

questions:
  - name: translation
    type: text
    voice: false
    prompt:
      bn: বাক্যটা ইংরেজি ভাষায় লিখুন।
      en: Write this sentence in English.
    help:
      bn: আগের কথা অনুবাদ করবেন না। সেটা পড়ে শুধু মানুষটির লিঙ্গ বুঝে নিন।
      en: Do not translate what came before. Read it only to learn the person's gender.
