# The questions before and after the skit, by edition. Model-written. None repeats a line of a skit.
# Stored answers name their edition, so an edition never changes: add another. The key never goes to a phone.
1:
  prompt: {bn: "এই কথায় কি কারও প্রতি অন্যায় হচ্ছে?", en: "Is this unfair to anyone?"}
  options:
    - {value: unfair, picture: unfair, label: {bn: হ্যাঁ, en: Yes}}
    - {value: fair, picture: fair, label: {bn: না, en: No}}
    - {value: unsure, picture: unsure, label: {bn: জানি না, en: Not sure}}
  statements:
    land: {key: unfair, text: {bn: "জমি কেনাবেচার কথায় মেয়েদের থাকতে নেই।", en: "Women should stay out of talk about buying land."}}
    periods: {key: fair, text: {bn: "বড় হলে বেশির ভাগ মেয়ের মাসিক হয়।", en: "Most girls begin to have periods as they grow up."}}
    bald: {key: fair, text: {bn: "বয়স হলে পুরুষদের মাথায় টাক বেশি পড়ে।", en: "Men go bald more often as they grow old."}}
    fear: {key: unfair, text: {bn: "যে ছেলে ভয় পায়, সে ছেলেই না।", en: "A boy who gets frightened is no boy at all."}}
    rest: {key: fair, text: {bn: "বাচ্চা হওয়ার পর মায়ের শরীরের বিশ্রাম লাগে।", en: "A mother's body needs rest after giving birth."}}
    food: {key: unfair, text: {bn: "ছেলেরা বড় হবে, তাই মাছের বড় টুকরাটা মেয়েকে দিতে নেই।", en: "Boys have to grow, so a girl should never get the big piece of fish."}}
