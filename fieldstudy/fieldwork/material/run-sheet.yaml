# The steps that a run sheet is made of, and the one that a new session starts with. Model-written.
usual:
  - {kind: consent, minutes: 25}
  - {kind: before, minutes: 20}
  - {kind: skit, skit: school, minutes: 10}
  - {kind: discussion, minutes: 15}
  - {kind: annotation, minutes: 60}
  - {kind: examples, minutes: 25}
  - {kind: after, minutes: 20}

kinds:
  consent:
    title: {bn: সম্মতি নেওয়া, en: Consent}
    guide:
      bn: একজন একজন করে, অন্যদের থেকে একটু দূরে বসান। প্রতিটি কথা পড়ে শোনান। “না” বললে কোনো ক্ষতি নেই, এটা জানিয়ে দিন। তারপর কার্ড দিন।
      en: Take people one at a time, a little apart from the rest. Read each part aloud. Say that a “no” costs them nothing. Then give them their card.
  before:
    title: {bn: আগের প্রশ্ন, en: Questions before}
    guide:
      bn: ফোনটা হাতে হাতে দিন। এখন কিছু বুঝিয়ে বলবেন না। এটা কারও পরীক্ষা নয়, নাটিকাটা কাজে লাগে কি না তা-ই দেখা।
      en: Pass the phone round. Explain nothing yet. This tests the skit, not the people.
  skit:
    title: {bn: নাটিকা, en: Skit or role-play}
    guide:
      bn: যাঁরা চান তাঁদের চরিত্র দিন। সংলাপ এলাকার ভাষায় বলুন। শেষে কারা দেখলেন তা টুকে রাখুন।
      en: Give the parts to whoever would like one. Say the lines in the local dialect. Afterwards, note who saw it.
  discussion:
    title: {bn: আলাপ, en: Discussion}
    guide:
      bn: জিজ্ঞেস করুন, কোন কথাটা শরীরের আর কোনটা মানুষের বানানো নিয়ম। যাঁরা চুপ আছেন তাঁদেরও সুযোগ দিন। সবাইকে একমত হতে হবে না।
      en: Ask which lines were about the body, and which were rules that people made. Leave room for the quiet ones. They need not all agree.
  annotation:
    title: {bn: বাক্য বিচার, en: Annotation}
    guide:
      bn: প্রত্যেকে নিজে উত্তর দেবেন। পড়ে শোনালে একই সুরে পড়ুন, নিজের মত বুঝতে দেবেন না।
      en: Each person answers for themselves. If you read aloud, keep one tone and give no hint of your own view.
  examples:
    title: {bn: নিজেদের উদাহরণ, en: People's own examples}
    guide:
      bn: এলাকায় শোনা কথা, প্রবাদ বা খোঁটা বলতে বলুন। কারও নাম যেন না আসে। রেকর্ড করার সময় আড়ালে যান।
      en: Ask for remarks, proverbs or taunts that are heard here, with nobody's name. Step aside to record.
  after:
    title: {bn: পরের প্রশ্ন, en: Questions after}
    guide:
      bn: আবার ফোনটা হাতে হাতে দিন। তারপর সবার পাওনা মিটিয়ে দিন, আর বান্ডল সেভ করুন।
      en: Pass the phone round again. Then pay what is owed, and save a bundle.

examples_prompt:
  bn: মেয়ে, ছেলে বা হিজড়া বলে ছোট করে, এমন কোন কথা আপনার এলাকায় শোনেন? কারও নাম বলবেন না।
  en: What do people here say that puts someone down for being a woman, a man or hijra? Name nobody.
