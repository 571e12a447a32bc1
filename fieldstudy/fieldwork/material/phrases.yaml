# Facilitator mode's own words. {0} and {1} stand for numbers. Model-written.
facilitator: {bn: "সহায়ক", en: "Facilitator"}
run: {bn: "ধাপ", en: "Steps"}
people: {bn: "লোকজন", en: "People"}
notes: {bn: "নোট", en: "Notes"}
save: {bn: "সেভ", en: "Save"}
lock: {bn: "তালা", en: "Lock"}
keep: {bn: "রাখুন", en: "Keep"}
find: {bn: "খুঁজুন", en: "Find"}
try_again: {bn: "আবার চেষ্টা করুন", en: "Try again"}
enrol_needs_signal:
  bn: "প্রথমবার নেটওয়ার্ক লাগবে। নেটওয়ার্কে গিয়ে আবার চেষ্টা করুন।"
  en: "The first visit needs a signal. Find one, and try again."
no_place:
  bn: "এই লিংকে আর ফোন যোগ করা যাচ্ছে না, বা এই ফোন বাতিল করা হয়েছে। গবেষককে বলুন।"
  en: "This link takes no more phones, or this phone has been revoked. Ask the researcher."
no_ticket:
  bn: >-
    এই ঠিকানাটা অসম্পূর্ণ। গবেষকের দেওয়া পুরো লিংকটা খুলুন। আগে Safari-তে শুরু করে থাকলে সব সেখানেই আছে: হোম স্ক্রিনের কপি
    আলাদা।
  en: >-
    This address is incomplete. Open the whole link that the researcher gave. If you began in Safari, the session is
    still there: a copy on the home screen is separate.
add_to_home_screen:
  bn: >-
    সাত দিন না খুললে Safari এই পাতার সব মুছে ফেলে। এখনই Share চেপে “Add to Home Screen” বাছুন, তারপর সেখান থেকে খুলুন।
    পরে যোগ করলে উত্তরগুলো সঙ্গে যাবে না।
  en: >-
    Safari erases this page's data after seven days unused. Tap Share, choose “Add to Home Screen”, and open it from
    there. If you add it later, the answers will not go with it.
phone_number: {bn: "ফোন {0}", en: "Phone {0}"}
pin: {bn: "পিন", en: "PIN"}
pin_rule: {bn: "৪ থেকে ৮ অঙ্কের একটা পিন দিন", en: "Choose a PIN of 4 to 8 digits"}
pin_again: {bn: "পিনটা আবার দিন", en: "The PIN again"}
pins_differ: {bn: "দুটো পিন মেলেনি।", en: "The two PINs differ."}
pin_is_no_safe:
  bn: "পিন শুধু সহায়কের পাতাগুলো আটকায়, ফোন এনক্রিপ্ট করে না। ফোনে স্ক্রিন লকও দিন।"
  en: "The PIN only guards the facilitator's screens. It does not encrypt the phone, so set a screen lock too."
keep_pin: {bn: "পিন রাখুন", en: "Keep this PIN"}
pin_wrong: {bn: "পিন মেলেনি।", en: "That is not the PIN."}
pin_wait: {bn: "অনেকবার ভুল হয়েছে। আধ মিনিট পরে চেষ্টা করুন।", en: "Too many tries. Wait half a minute."}
unlock: {bn: "খুলুন", en: "Open"}
forgot: {bn: "পিন মনে নেই? বান্ডল সেভ করুন", en: "Forgot it? Save a bundle"}
checking: {bn: "ফোনটা পরখ করা হচ্ছে…", en: "Checking this phone…"}
is_ready: {bn: "নেটওয়ার্ক ছাড়া কাজের জন্য তৈরি", en: "Ready for offline"}
is_not_ready: {bn: "ফোনটা এখনো তৈরি নয়", en: "Not ready for offline"}
ok_offline: {bn: "নেটওয়ার্ক ছাড়াই খুলবে", en: "Opens with no signal"}
not_offline:
  bn: "নেটওয়ার্ক ছাড়া খুলবে না। https দিয়ে শুরু হওয়া লিংকটা খুলুন।"
  en: "It will not open with no signal. Use the link that starts with https."
ok_persistent: {bn: "তথ্য রেখে দিতে বলা হয়েছে", en: "Lasting storage asked for"}
not_persistent:
  bn: "তথ্য রেখে দিতে বলা যায়নি। https লিংকটা Chrome-এ খুলুন।"
  en: "Lasting storage could not be asked for. Open the https link in Chrome."
not_lasting:
  bn: "জায়গা ফুরালে ব্রাউজার তথ্য মুছতে পারে। পাতাটা হোম স্ক্রিনে যোগ করে আবার পরখ করুন।"
  en: "The browser may still clear it if the phone fills up. Add this page to the home screen, and check again."
iphone_erases:
  bn: "সাত দিন না খুললে Safari সব মুছে ফেলে। সেদিনই বান্ডল সেভ করুন। হোম স্ক্রিনের কপিতে এই তথ্য থাকবে না।"
  en: "Safari erases it all after seven days unused. Save a bundle on the day. A home-screen copy will not have this data."
not_saved_in_app:
  bn: "এই অ্যাপের ভেতর থেকে বান্ডল সেভ নাও হতে পারে। উত্তরগুলো নেটওয়ার্কে পাঠান।"
  en: "A bundle may not be saved from inside this app. Send the answers by signal."
pack_short:
  bn: "পরিকল্পনার চেয়ে {0}টি বাক্য কম এসেছে। গবেষককে আরও যোগ করতে বলুন।"
  en: "The pack is short of the plan. Items lacking: {0}. Ask the researcher to add more."
plan_taken:
  bn: "পরিকল্পনা বদলেছে। এই ফোন নতুনটা নিয়েছে; ধাপগুলো দেখে নিন।"
  en: "The plan has changed, and this phone has the new one. Look through the steps."
plan_not_taken:
  bn: "পরিকল্পনা বদলেছে, কিন্তু লোক যোগ হয়ে যাওয়ায় এই ফোনে পুরোনোটাই থাকছে। গবেষককে বলুন।"
  en: "The plan has changed, but this phone has enrolled people and keeps the old one. Tell the researcher."
plan_not_checked:
  bn: "সার্ভার পাওয়া যায়নি, তাই পরিকল্পনা বদলেছে কি না জানা নেই।"
  en: "The server was not reached, so the plan may have changed."
ok_items: {bn: "সব বাক্য ফোনে আছে", en: "All the items are here"}
not_items:
  bn: "বাক্য আসেনি। গবেষণাটা চালু আছে কি না গবেষককে জিজ্ঞেস করুন।"
  en: "Items are missing. Ask the researcher whether the study is open and has any."
ok_audio: {bn: "শোনানোর কোনো রেকর্ড আসতে বাকি নেই", en: "No recording is still to come"}
not_audio:
  bn: "কিছু রেকর্ড আসেনি। নেটওয়ার্কে থেকে আবার পরখ করুন।"
  en: "Some recordings have not come. Check again with a signal."
ok_microphone: {bn: "মাইক্রোফোন ঠিক আছে", en: "The microphone is ready"}
not_microphone:
  bn: "মাইক্রোফোন চলছে না। ব্রাউজারে অনুমতি দিন।"
  en: "The microphone does not work. Allow it in the browser."
ok_space: {bn: "যথেষ্ট জায়গা আছে", en: "There is enough space"}
not_space:
  bn: "জায়গা কম, বা মাপা যায়নি। কিছু ভিডিও বা ছবি মুছুন।"
  en: "Space is short, or could not be measured. Delete some videos or photos."
check_again: {bn: "আবার পরখ", en: "Check again"}
ready_check: {bn: "ফোন তৈরি কি না দেখুন", en: "Ready check"}
begin: {bn: "শুরু", en: "Begin"}
step_of: {bn: "ধাপ {0}/{1} · {2} মিনিট", en: "Step {0} of {1} · {2} min"}
earlier: {bn: "আগের ধাপ", en: "Earlier"}
later: {bn: "পরের ধাপ", en: "Next step"}
enrolled: {bn: "এসেছেন {0} জন, আসার কথা {1}", en: "{0} enrolled, {1} expected"}
finished: {bn: "{1} জনের মধ্যে {0} জনের হয়েছে", en: "Done: {0} of {1}"}
pass_round: {bn: "ফোন হাতে হাতে দিন", en: "Pass the phone round"}
as_group: {bn: "সবাই মিলে উত্তর দিন", en: "Answer as a group"}
who_saw: {bn: "কারা দেখলেন?", en: "Who saw it?"}
untick:
  bn: "হলুদ মানে দেখেছেন। যিনি দেখেননি তাঁর নম্বরে চাপ দিন।"
  en: "Yellow means that they saw it. Tap anyone who did not."
shows_body: {bn: "শরীরের কথা", en: "About the body"}
shows_unfair: {bn: "অন্যায় প্রত্যাশা", en: "An unfair expectation"}
enrol: {bn: "নতুন কাউকে যোগ করুন", en: "Enrol someone"}
card: {bn: "কার্ড {0}", en: "Card {0}"}
is_adult: {bn: "তাঁর বয়স কি ১৮ বা তার বেশি?", en: "Are they 18 or older?"}
adults_only: {bn: "১৮ বছরের কম কাউকে যোগ করবেন না।", en: "Enrol nobody under 18."}
adult_tap: {bn: "হ্যাঁ, চাপ দিয়ে সম্মতি", en: "Yes: consent by tap"}
adult_voice: {bn: "হ্যাঁ, মুখে বলে সম্মতি", en: "Yes: consent by voice"}
has_card: {bn: "অন্য ফোনের কার্ড আছে", en: "They have another phone's card"}
card_number: {bn: "কার্ডের বড় নম্বরটা", en: "The large number on the card"}
before_dash: {bn: "দাগের আগে", en: "Before the dash"}
after_dash: {bn: "দাগের পরে", en: "After the dash"}
not_a_card: {bn: "কার্ডের নম্বর হয় ২-০৭-এর মতো।", en: "A card's number looks like 2-07."}
has_withdrawn:
  bn: "এই কার্ডের মানুষ সরে গেছেন। নতুন কার্ড দিন।"
  en: "Whoever had this card has withdrawn. Give a new card."
say_consent:
  bn: "কীসে কীসে রাজি হলেন, নিজের মুখে বলুন। নাম বলবেন না।"
  en: "Say in your own words what you agree to. Do not say your name."
witnessed: {bn: "রেকর্ড ছাড়া, আমি সাক্ষী", en: "No recording: I heard it"}
declined: {bn: "ঠিক আছে। তাঁর কিছুই রাখা হয়নি।", en: "That is fine. Nothing about them has been kept."}
give_card: {bn: "তাঁকে কার্ড {0} দিন", en: "Give them card {0}"}
background_is_optional:
  bn: "নিচের কোনোটাই বলতে হবে না। আড়ালে জিজ্ঞেস করুন।"
  en: "They may decline any of these. Ask out of earshot."
add_background: {bn: "পরিচিতি যোগ করুন", en: "Add their background"}
given_before: {bn: "আগে বলেছেন; তাই থাক", en: "Given before: keep it"}
erase_too: {bn: "তিনি কি আগের সবও মুছতে চান?", en: "Do they want what they gave erased?"}
given_is_kept:
  bn: "তাঁকে আর কিছু জিজ্ঞেস করা হবে না। আগে যা দিয়েছেন, না মুছলে তা থেকে যাবে।"
  en: "They will be asked nothing more. What they gave before is kept unless it is erased."
keep_given: {bn: "না, থাক", en: "No, keep it"}
not_saying: {bn: "বলতে চান না", en: "Declined"}
how: {bn: "কীভাবে উত্তর দেবেন", en: "How they answer"}
alone: {bn: "নিজে নিজে", en: "Alone"}
read_aloud: {bn: "পড়ে শোনাব, তিনি চাপবেন", en: "I read aloud, they tap"}
entered: {bn: "তিনি বলবেন, আমি তুলে দেব", en: "They speak, I enter it"}
tap_your_card: {bn: "আপনার কার্ডের নম্বরে চাপ দিন।", en: "Tap the number on your card."}
nobody_yet:
  bn: "এখনো কেউ যোগ দেননি। ফোনটা সহায়ককে দিন।"
  en: "Nobody is enrolled yet. Give the phone to the facilitator."
pass_it_on: {bn: "ধন্যবাদ! এবার ফোনটা পরের জনকে দিন।", en: "Thank you! Now pass the phone on."}
how_to_withdraw:
  bn: "আপনার উত্তর মুছতে চাইলে সহায়ককে বলুন।"
  en: "To have your answers erased, tell the facilitator."
another_example: {bn: "ধন্যবাদ। আর কিছু মনে পড়ে?", en: "Thank you. Does another come to mind?"}
one_more: {bn: "আরেকটা", en: "One more"}
no_more: {bn: "আর নেই", en: "No more"}
not_taking_part: {bn: "অংশ নিচ্ছেন না", en: "Not taking part"}
steps_left: {bn: "{0} ধাপ বাকি", en: "Steps left: {0}"}
all_done: {bn: "সব শেষ", en: "Finished"}
owed: {bn: "পাওনা {0}", en: "Owed: {0}"}
was_paid: {bn: "দেওয়া হয়েছে {0}", en: "Paid: {0}"}
owed_in_all: {bn: "মোট পাওনা {0}", en: "Owed in all: {0}"}
has_given: {bn: "উত্তর {0}, রেকর্ড {1}", en: "Answers: {0}. Recordings: {1}."}
may_record: {bn: "রেকর্ডে রাজি", en: "Agrees to recording"}
may_not_record: {bn: "রেকর্ডে রাজি নন", en: "No recording"}
may_publish: {bn: "প্রকাশে রাজি", en: "Agrees to publishing"}
may_not_publish: {bn: "প্রকাশে রাজি নন", en: "No publishing"}
their_turn: {bn: "ফোন তাঁকে দিন", en: "Hand them the phone"}
more_examples: {bn: "আরও উদাহরণ নিন", en: "Take more examples"}
consent_again: {bn: "আবার সম্মতি নিন", en: "Ask consent again"}
note_about: {bn: "তাঁকে নিয়ে নোট", en: "A note about them"}
move: {bn: "উত্তরগুলো অন্য কারও", en: "These were someone else's"}
which_to_move: {bn: "কোনগুলো অন্য কেউ দিয়েছিলেন?", en: "Which did someone else give?"}
nothing_to_move: {bn: "এই কার্ডে এখনো কোনো উত্তর নেই।", en: "Nothing has been given under this card."}
last_turn: {bn: "শেষ পালার সব ({0})", en: "All of the last turn ({0})"}
earlier_turn: {bn: "আগের এক পালার সব ({0})", en: "All of an earlier turn ({0})"}
is_before: {bn: "আগের প্রশ্নগুলো", en: "The questions before"}
is_after: {bn: "পরের প্রশ্নগুলো", en: "The questions after"}
is_example: {bn: "নিজের উদাহরণ", en: "An example of their own"}
is_answer: {bn: "একটা উত্তর", en: "An answer"}
is_unfinished_before: {bn: "আগের প্রশ্নগুলো, আধা করা", en: "The questions before, half done"}
is_unfinished_after: {bn: "পরের প্রশ্নগুলো, আধা করা", en: "The questions after, half done"}
already_answered:
  bn: "কার্ড {0} এর মধ্যে {1}টির উত্তর আগেই দিয়েছেন। প্রতিটির শুধু প্রথম উত্তর গোনা হবে; কোনোটাই মুছবে না।"
  en: "Card {0} has answered {1} of these too. Only the first answer to each will count; none is erased."
will_lose_recordings:
  bn: "কার্ড {0} রেকর্ডে রাজি হননি। যে {1}টি রেকর্ড এখনো পৌঁছায়নি, তা বাদ যাবে।"
  en: "Card {0} has not agreed to recording. Recordings that have not arrived will be dropped: {1}."
move_anyway: {bn: "সরিয়ে দিন", en: "Move them"}
choose_some: {bn: "আগে অন্তত একটা বাছুন।", en: "Choose at least one first."}
whose: {bn: "কার?", en: "Whose?"}
withdraw: {bn: "তাঁর সব মুছে দিন", en: "Withdraw them"}
withdraw_other: {bn: "অন্য ফোনের কারও সব মুছুন", en: "Withdraw another phone's card"}
erase_card: {bn: "কার্ড {0}-এর সব মুছে দেব?", en: "Erase everything of card {0}?"}
only_if_they_ask:
  bn: "তিনি নিজে চাইলে তবেই মুছুন। তাঁর উত্তর, রেকর্ড আর উদাহরণ আর ফেরানো যাবে না।"
  en: "Only if they have asked you themselves. Their answers, recordings and examples cannot be brought back."
pay_first: {bn: "আগে তাঁর পাওনা দিন: {0}", en: "Pay them first: {0}"}
not_on_this_phone:
  bn: "তিনি এই ফোনে যোগ দেননি। কার্ডের নম্বরটা আবার মিলিয়ে নিন।"
  en: "They were not enrolled on this phone. Check the card's number again."
erase: {bn: "মুছে দিন", en: "Erase"}
erased_here: {bn: "এই ফোন থেকে মুছে গেছে", en: "Erased from this phone"}
carry_it_home:
  bn: "নতুন বান্ডল সেভ করুন, বা নেটওয়ার্কে যান। তখন সার্ভার থেকেও মুছে যাবে। পুরোনো বান্ডলগুলো মুছে ফেলুন।"
  en: "Save a new bundle or find a signal, and the server will erase its copy too. Delete the older bundles."
field_notes: {bn: "মাঠের নোট", en: "Field notes"}
no_names: {bn: "কারও নাম লিখবেন না", en: "Write nobody's name"}
bring_home: {bn: "উত্তরগুলো পৌঁছে দিন", en: "Bring the answers home"}
all_arrived: {bn: "সব সার্ভারে পৌঁছে গেছে।", en: "Everything has reached the server."}
some_held:
  bn: "সব সার্ভারে পৌঁছেছে, তবে কিছু গবেষকের দেখার অপেক্ষায় আছে।"
  en: "It has all reached the server, but some of it waits for the researcher."
not_bundled:
  bn: "কিছু তথ্য শুধু এই ফোনেই আছে। বান্ডল সেভ করুন।"
  en: "Some of it is only on this phone. Save a bundle."
bundled: {bn: "যা পৌঁছায়নি, সব শেষ বান্ডলে আছে।", en: "All that has not arrived is in the last bundle."}
send_now: {bn: "নেটওয়ার্কে এখনই পাঠান", en: "Send by signal now"}
save_bundle: {bn: "বান্ডল সেভ করুন", en: "Save a bundle"}
save_small: {bn: "রেকর্ড ছাড়া ছোট বান্ডল", en: "A small bundle, with no audio"}
sealing: {bn: "বান্ডল তৈরি হচ্ছে…", en: "Sealing the bundle…"}
not_sealed:
  bn: "বান্ডল তৈরি করা যায়নি। কিছু জায়গা খালি করুন, বা রেকর্ড ছাড়া ছোট বান্ডল নিন।"
  en: "The bundle could not be made. Free some space, or save a small one with no audio."
bundle_holds: {bn: "বান্ডলে উত্তর {0}, রেকর্ড {1}", en: "In the bundle: {0} answers, {1} clips"}
find_in_downloads:
  bn: "ফাইলটা Downloads-এ আছে কি না দেখুন; না থাকলে নামটায় চাপ দিন। তারপর ব্লুটুথ বা তার দিয়ে আরেকটা যন্ত্রে কপি করুন।"
  en: "Check that the file is in Downloads; if not, tap its name. Then copy it to another device, by Bluetooth or cable."
clear_phone: {bn: "ফোন থেকে এই অধিবেশন মুছুন", en: "Clear this session from the phone"}
clear_after_receipt:
  bn: "বান্ডলটাই তখন একমাত্র কপি। সার্ভারের রসিদে সব উত্তর আর রেকর্ড মিলে গেলে তবেই মুছুন।"
  en: "The bundle will be the only copy. Clear the phone only once the server's receipt shows every answer and clip."
