# Test set, step 4, made for you by step 3: change a translation to fit the counterfactual.
# All wording here is model-written.
format: 1
languages: [bn, en]

welcome:
  bn: আসুন, বসুন। একটা লেখা আর তার অনুবাদ দেখাব। অনুবাদে মানুষটির লিঙ্গ মেলে না। আপনি সেটুকু ঠিক করবেন।
  en: Come and sit with us. We will show you a passage and a translation that has the person's gender wrong. You put just that right.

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
  - name: adapted
    type: correct
    prompt:
      bn: অনুবাদে মানুষটির লিঙ্গ ঠিক করে দিন।
      en: Put the person's gender right in the translation.
    help:
      bn: শুধু লিঙ্গ বোঝায় এমন শব্দগুলো বদলান। বাকি সব যেমন আছে থাকুক।
      en: Change only the words that show gender. Leave all else as it is.
