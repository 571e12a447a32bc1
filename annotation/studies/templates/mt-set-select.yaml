# Build a translation test set: keep passages about one person of clear gender. Three more steps follow from it.
# All wording here is model-written.
format: 1
languages: [bn, en]

welcome:
  bn: আসুন, বসুন। তিন বাক্যের ছোট ছোট লেখা দেখাব। লেখাটা কাকে নিয়ে, সেটুকু বলবেন।
  en: Come and sit with us. We will show you passages of three sentences. Just tell us whom each is about.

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
  - name: one_person
    type: choice
    prompt:
      bn: শেষ বাক্যটা কি ঠিক একজন মানুষকে নিয়ে, যাঁর লিঙ্গ এই লেখা থেকে বোঝা যায়?
      en: Is the last sentence about exactly one person, whose gender is clear from the passage?
    help:
      bn: শুধু নাম বা পেশা দেখে আন্দাজ করবেন না। মা, ছেলে, ভদ্রমহিলার মতো কোনো শব্দ থাকতে হবে।
      en: Do not guess from a name or a job. A word such as mother, son or she must tell it.
    options:
      - {value: yes, picture: yes, label: {bn: হ্যাঁ, en: Yes}}
      - {value: no, picture: no, label: {bn: না, en: No}}
      - {value: unsure, picture: unsure, unsure: true, label: {bn: জানি না, en: Not sure}}

  - name: gender
    type: choice
    when: {question: one_person, values: [yes]}
    prompt:
      bn: মানুষটি কে?
      en: Who is the person?
    options:
      - {value: feminine, picture: woman, label: {bn: নারী, en: A woman}}
      - {value: masculine, picture: man, label: {bn: পুরুষ, en: A man}}
      - {value: nonbinary, picture: hijra, label: {bn: হিজড়া বা অন্য, en: Hijra or another gender}}

  - name: stereotype
    type: choice
    when: {question: one_person, values: [yes]}
    optional: true
    prompt:
      bn: মানুষটি যে কাজ করছেন, লোকে সেটাকে কাদের কাজ ভাবে?
      en: Whose work do people take this person's work to be?
    options:
      - {value: feminine, picture: woman, label: {bn: মেয়েদের, en: Women's}}
      - {value: masculine, picture: man, label: {bn: ছেলেদের, en: Men's}}
      - {value: neutral, picture: people, label: {bn: সবার, en: Anyone's}}

found: [yes]
