# The words on cards, paper sheets and ODK forms, which participants read in the study's language. Model-written.
yes: {bn: হ্যাঁ, en: Yes}
no: {bn: না, en: No}
none: {bn: কোনোটাই না, en: None of these}
skip: {bn: বাদ দিন, en: Skip}
card: {bn: কার্ডের নম্বর, en: Code on the card}
how: {bn: "কীভাবে উত্তর দিচ্ছেন?", en: "How are they answering?"}
alone: {bn: নিজে নিজে, en: Alone}
read_aloud: {bn: পড়ে শোনানো হচ্ছে, en: Read aloud}
entered: {bn: অন্য কেউ তুলে দিচ্ছেন, en: Entered for them}
best: {bn: সবচেয়ে বেশি, en: The most}
worst: {bn: সবচেয়ে কম, en: The least}
spans: {bn: "শব্দগুলো হুবহু লিখুন। একাধিক হলে মাঝে | দিন।", en: "Copy the words exactly, with | between them."}
underline: {bn: শব্দগুলোর নিচে দাগ দিন।, en: Underline the words.}
only_if: {bn: "উত্তর যদি হয়:", en: "If the answer was:"}
keep_card: {bn: কার্ডটা রেখে দিন। ভাঁজের ভেতরটা কাউকে দেখাবেন না।, en: Keep this card. Show nobody what is inside the fold.}
withdraw: {bn: "আপনার সব উত্তর মুছতে চাইলে এটা স্ক্যান করুন, বা সহায়ককে বলুন।", en: "To erase all your answers, scan this or tell the facilitator."}
erase_question: {bn: "আপনার সব উত্তর আর রেকর্ড কি মুছে দেব? মুছলে আর ফেরানো যাবে না।", en: "Erase all your answers and recordings? This cannot be undone."}
erase: {bn: "হ্যাঁ, সব মুছে দিন", en: "Yes, erase everything"}
erased: {bn: আপনার সব উত্তর আর রেকর্ড মুছে দেওয়া হয়েছে।, en: All your answers and recordings have been erased.}
still_owed: {bn: "আপনার পাওনা বহাল থাকবে। সহায়ককে এই কার্ড দেখিয়ে নিয়ে নেবেন:", en: "Your pay stays yours. Show the facilitator this card to claim it:"}
minutes: {bn: মিনিট, en: min}
body: {bn: শরীরের কথা, en: About the body}
unfair: {bn: অন্যায় প্রত্যাশা, en: An unfair expectation}
then_ask: {bn: তারপর জিজ্ঞেস করুন, en: Then ask}
model_written: {bn: "এই নাটিকা একটি ভাষা-মডেলের লেখা। নাম আর ভাষা এলাকার মতো করে বদলে নিন।", en: "This skit is model-written. Change the names and the words to suit the place."}
redacted: {bn: "[নাম]", en: "[name]"}
