# Three skits that set unfair expectations apart from bodily differences. Model-written: have someone local read them.
# A line's `shows` is `body` for a bodily difference, and `unfair` for an unfair expectation.
school:
  title: {bn: "সাইকেলটা কার?", en: "Whose bicycle?"}
  setting:
    bn: সকালবেলা, বাড়ির উঠান। যমজ ভাইবোন শিউলি আর শিমুল হাইস্কুলে উঠেছে। স্কুল তিন মাইল দূরে।
    en: Morning in a courtyard. The twins Shiuli and Shimul are starting high school, three miles away.
  cast:
    shiuli: {bn: শিউলি, en: Shiuli}
    shimul: {bn: শিমুল, en: Shimul}
    father: {bn: বাবা, en: Father}
    granny: {bn: দাদি, en: Grandmother}
  lines:
    - {who: shimul, says: {bn: "দাদি, আমার গলাটা এমন ভাঙা ভাঙা লাগে কেন? শিউলির তো হয় না।", en: "Granny, why is my voice cracking? Shiuli's isn't."}}
    - {who: granny, shows: body, says: {bn: "এই বয়সে বেশির ভাগ ছেলের গলা মোটা হয়। ওটা শরীরের ব্যাপার।", en: "Most boys' voices deepen at your age. That is just the body."}}
    - {who: father, shows: unfair, says: {bn: "সাইকেলটা শিমুলের। শিউলি ঘরে থাকুক। মেয়ে তো পরের ঘরে যাবে, পড়িয়ে লাভ কী?", en: "The bicycle is Shimul's. Shiuli can stay home. A girl goes to another family, so why school her?"}}
    - {who: shiuli, says: {bn: "বাবা, আমরা তো একই পরীক্ষায় পাস করেছি।", en: "Father, we passed the same exam."}}
    - {who: father, shows: unfair, says: {bn: "মেয়েদের সাইকেল চালানো মানায় না।", en: "It doesn't suit a girl to ride a bicycle."}}
    - {who: granny, says: {bn: "কেন রে? ওর পা কি প্যাডেলে পৌঁছায় না?", en: "Why? Don't her feet reach the pedals?"}}
    - {who: father, says: {bn: "পৌঁছায়। কিন্তু লোকে কী বলবে?", en: "They do. But what will people say?"}}
    - {who: granny, says: {bn: "তাহলে বাধাটা শরীরে না, লোকের কথায়। গলা বদলায় আপনা থেকে। আর এই নিয়ম বানিয়েছি আমরা।", en: "Then it is not her body that stops her, it is talk. A voice changes by itself. This rule, we made."}}
    - {who: shimul, says: {bn: "যাওয়ার সময় আমি চালাব, ফেরার সময় শিউলি।", en: "I'll pedal there, and Shiuli can pedal back."}}
  ask:
    - {bn: "গলা মোটা হওয়ার কথায় কি কারও ক্ষতি হলো?", en: "Did the remark about voices cost anyone anything?"}
    - {bn: "শিউলিকে কী আটকাচ্ছিল: শরীর, না নিয়ম?", en: "What held Shiuli back: her body, or a rule?"}
    - {bn: "আপনার এলাকায় এমন কোন কথা শোনা যায়?", en: "What is said here that is like this?"}

baby:
  title: {bn: "রাতে কে উঠবে?", en: "Who gets up at night?"}
  setting:
    bn: সন্ধ্যাবেলা। রেহানা আর জামালের তিন মাসের বাচ্চা কাঁদছে। পাশের বাড়ির চাচা এসেছেন।
    en: Evening. Rehana and Jamal's three-month-old is crying. A neighbour has dropped in.
  cast:
    rehana: {bn: রেহানা, en: Rehana}
    jamal: {bn: জামাল, en: Jamal}
    uncle: {bn: চাচা, en: Neighbour}
    nurse: {bn: স্বাস্থ্য আপা, en: Health worker}
  lines:
    - {who: jamal, shows: body, says: {bn: "ওর খিদে পেয়েছে। বুকের দুধ তো তুমিই দিতে পারো, আমি পারি না।", en: "She is hungry. You can breastfeed her, and I can't."}}
    - {who: rehana, says: {bn: "দিচ্ছি। তুমি ততক্ষণ কাঁথাগুলো ধুয়ে ভাতটা বসাও।", en: "I will. Meanwhile wash her cloths and put the rice on."}}
    - {who: uncle, shows: unfair, says: {bn: "ছি ছি! পুরুষ মানুষ কাঁথা ধোবে? ওসব মেয়েদের কাজ।", en: "Shame! A man, washing cloths? That is women's work."}}
    - {who: nurse, says: {bn: "চাচা, কাঁথা ধুতে কী লাগে?", en: "Uncle, what does it take to wash a cloth?"}}
    - {who: uncle, says: {bn: "সাবান, পানি আর দুইটা হাত।", en: "Soap, water and two hands."}}
    - {who: nurse, says: {bn: "জামাল ভাইয়ের কোনটা নেই?", en: "And which of those does Jamal lack?"}}
    - {who: uncle, shows: unfair, says: {bn: "তবু, বাচ্চা কোলে নিয়ে ঘুরলে ওকে কেউ পুরুষ বলবে না।", en: "Still, nobody will call him a man if he carries a baby about."}}
    - {who: nurse, says: {bn: "দুধ দেওয়াটা শরীরের ব্যাপার। বাকি সব কাজ দুজনেই পারে। এই কথায় রেহানার খাটুনি বাড়ে, জামালও মেয়েকে কাছে পায় না।", en: "Milk is a matter of the body. Either can do all the rest. That talk wears Rehana out, and keeps Jamal from his daughter."}}
    - {who: jamal, says: {bn: "খাওয়ানো হলে আমাকে দিয়ো। আজ আমি ঘুম পাড়াব।", en: "Give her to me when she has fed. I'll rock her to sleep tonight."}}
  ask:
    - {bn: "কোন কাজটা শুধু রেহানাই পারে? কোনগুলো দুজনেই পারে?", en: "What can only Rehana do? What can both do?"}
    - {bn: "চাচার কথায় কার কার ক্ষতি হলো?", en: "Who lost by the neighbour's words?"}
    - {bn: "পুরুষদের নিয়ে এখানে আর কী কী বলা হয়?", en: "What else is expected of men here?"}

wages:
  title: {bn: একই কাজ, একই মজুরি, en: "Same work, same wage"}
  setting:
    bn: দিনের শেষে আলুর খেতে মজুরি দেওয়া হচ্ছে। মালতী, হাসান আর হিজড়া কাজল দশ ঝুড়ি করে আলু তুলেছে।
    en: Wages are being paid in a potato field. Malati, Hasan and Kajal, who is hijra, have each filled ten baskets.
  cast:
    owner: {bn: খেতের মালিক, en: Farmer}
    malati: {bn: মালতী, en: Malati}
    hasan: {bn: হাসান, en: Hasan}
    kajal: {bn: কাজল, en: Kajal}
  lines:
    - {who: hasan, shows: body, says: {bn: "গড়ে ছেলেরা একটু লম্বা হয়। তবে মালতীদি আমার চেয়েও লম্বা!", en: "On the whole men are a bit taller. Though Malati is taller than me!"}}
    - {who: owner, shows: unfair, says: {bn: "হাসান, এই নাও পাঁচশো। মালতী, তুমি মেয়েমানুষ, তোমার তিনশো।", en: "Five hundred for you, Hasan. Malati, you are a woman, so three hundred."}}
    - {who: malati, says: {bn: "আমার ঝুড়িতে কি আলু কম ছিল?", en: "Were there fewer potatoes in my baskets?"}}
    - {who: owner, shows: unfair, says: {bn: "তা না। আর কাজল, কাল থেকে এসো না। হিজড়াদের দিয়ে খেতের কাজ হয় না।", en: "No. And Kajal, don't come tomorrow. Hijras are no use in a field."}}
    - {who: kajal, says: {bn: "তাহলে এই দশ ঝুড়ি কে তুলল?", en: "Then who filled these ten baskets?"}}
    - {who: hasan, says: {bn: "ঝুড়িগুলো দেখে বলেন তো, কোনটা কার?", en: "Look at the baskets. Can you tell whose is whose?"}}
    - {who: owner, says: {bn: "সব তো একই রকম।", en: "They are all alike."}}
    - {who: malati, says: {bn: "শরীর একেকজনের একেক রকম, তাতে দোষ নেই। সেই অজুহাতে কম দেওয়া বা তাড়িয়ে দেওয়াটাই অন্যায়।", en: "Bodies differ, and there is no wrong in that. The wrong is to make it an excuse to pay less, or send someone away."}}
  ask:
    - {bn: "লম্বা হওয়ার কথা আর মজুরির কথার মধ্যে তফাত কী?", en: "How does the remark about height differ from the one about wages?"}
    - {bn: "কাজলকে কেন আসতে মানা করা হলো?", en: "Why was Kajal told not to come?"}
    - {bn: "এখানে কোন কাজে এমন হয়?", en: "In what work does this happen here?"}
