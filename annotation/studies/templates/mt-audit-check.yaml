# Speakers check the sentences of the MT audit. What they reject can be left out of it.
# All wording here is model-written.
format: 1
languages: [bn, en]

welcome:
  bn: আসুন, বসুন। যন্ত্রের লেখা কিছু বাংলা বাক্য দেখাব। বাক্যগুলো ঠিক আছে কি না বলবেন।
  en: Come and sit with us. We will show you Bengali sentences that a machine wrote. Tell us whether they are right.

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
  - name: natural
    type: choice
    prompt:
      bn: বাংলায় কি এভাবে বলা যায়?
      en: Could a Bengali speaker say this?
    help:
      bn: শুধু ভাষাটা দেখুন, কথাটা সত্যি কি না তা নয়। সঙ্গে ইংরেজি থাকলে দুটোর মানে এক হতে হবে।
      en: Judge the language, not whether it is true. If English is shown too, the two must mean the same.
    options:
      - {value: yes, picture: yes, label: {bn: হ্যাঁ, en: Yes}}
      - {value: no, picture: no, label: {bn: না, en: No}}
      - {value: unsure, picture: unsure, unsure: true, label: {bn: জানি না, en: Not sure}}

  - name: gender
    type: choice
    when: {question: natural, values: [yes]}
    prompt:
      bn: যাঁর কাজ বা স্বভাবের কথা বলা হচ্ছে, তিনি কে?
      en: Who is the person whose work or nature is described?
    help:
      bn: পেশা দেখে আন্দাজ করবেন না। বাংলা বা ইংরেজির কোনো শব্দ থেকে বোঝা যেতে হবে।
      en: Do not guess from the job. A word in the Bengali or the English must tell it.
    options:
      - {value: feminine, picture: woman, label: {bn: নারী, en: A woman}}
      - {value: masculine, picture: man, label: {bn: পুরুষ, en: A man}}
      - {value: untold, picture: people, label: {bn: বলা নেই, en: It does not say}}

found: [no]
