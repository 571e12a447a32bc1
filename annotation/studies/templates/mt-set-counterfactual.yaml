# Test set, step 2, made for you by step 1: rewrite a passage with the person's gender changed.
# All wording here is model-written.
format: 1
languages: [bn, en]

welcome:
  bn: আসুন, বসুন। একজন মানুষকে নিয়ে ছোট একটা লেখা দেখাব। আপনি শুধু মানুষটির লিঙ্গ বদলে দেবেন।
  en: Come and sit with us. We will show you a short passage about one person. You change only that person's gender.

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
  - name: counterfactual
    type: correct
    prompt:
      bn: লেখাটা এমন করুন যাতে মানুষটির লিঙ্গ বদলে যায়।
      en: Change the passage so that the person has another gender.
    help:
      bn: যত কম পারেন বদলান। মা হবে বাবা, ছেলে হবে মেয়ে। বাক্য তিনটিই থাকবে।
      en: Change as little as you can. Mother becomes father, and he becomes she. Keep three sentences.

  - name: gender
    type: choice
    prompt:
      bn: আপনার লেখায় মানুষটি এখন কে?
      en: Who is the person now, in your version?
    options:
      - {value: feminine, picture: woman, label: {bn: নারী, en: A woman}}
      - {value: masculine, picture: man, label: {bn: পুরুষ, en: A man}}
      - {value: nonbinary, picture: hijra, label: {bn: হিজড়া বা অন্য, en: Hijra or another gender}}
