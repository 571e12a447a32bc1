# A consent text and one question, to make your own. All wording here is model-written.
format: 1
languages: [bn, en]

welcome:
  bn: আসুন, বসুন। আপনাকে একটা একটা করে কথা দেখাব। কথাটা আপনার কেমন লাগে, শুধু সেটুকু বলবেন।
  en: Come and sit with us. We will show you one sentence at a time. Just tell us how it seems to you.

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

questions:
  - name: answer
    type: choice
    prompt:
      bn: কথাটা কি ঠিক?
      en: Is this right?
    options:
      - {value: yes, picture: yes, label: {bn: হ্যাঁ, en: Yes}}
      - {value: no, picture: no, label: {bn: না, en: No}}
      - {value: unsure, picture: unsure, unsure: true, label: {bn: জানি না, en: Not sure}}

found: [yes]
