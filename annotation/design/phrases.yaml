# The phone's own words, model-written. A study rewords any of them under `phrases` in its design. {n} is a number.

app: {bn: উঠান, en: Uthan, hi: उठान, ar: Uthan}
preview:
  bn: শুধু দেখার জন্য। কিছু জমা হয় না।
  en: Preview. Nothing is stored.
  hi: सिर्फ़ देखने के लिए। कुछ जमा नहीं होता।
  ar: معاينة. لا يُحفظ شيء.

# Moving on
start: {bn: শুরু করি, en: Start, hi: शुरू करें, ar: ابدأ}
next: {bn: এরপর, en: Next, hi: आगे, ar: التالي}
back: {bn: ফিরে যাই, en: Go back, hi: वापस, ar: رجوع}
go_on: {bn: কাজে ফিরি, en: Carry on, hi: काम पर लौटें, ar: تابع}
agree: {bn: আমি রাজি, en: I agree, hi: मैं राज़ी हूँ, ar: أوافق}
"yes": {bn: হ্যাঁ, en: "Yes", hi: हाँ, ar: نعم}
"no": {bn: না, en: "No", hi: नहीं, ar: لا}
done: {bn: হয়ে গেছে, en: Done, hi: हो गया, ar: تم}
none: {bn: কোনোটাই না, en: None of these, hi: कोई नहीं, ar: لا شيء منها}
declined:
  bn: ঠিক আছে, কোনো অসুবিধা নেই। ভালো থাকবেন।
  en: That is quite all right. Go well.
  hi: कोई बात नहीं। ख़ुश रहिए।
  ar: لا بأس أبدًا. مع السلامة.

# Always at hand
hear: {bn: শুনি, en: Hear, hi: सुनें, ar: اسمع}
undo: {bn: আগেরটা, en: Undo, hi: पिछला, ar: تراجع}
unclear: {bn: বুঝিনি, en: Unclear, hi: समझे नहीं, ar: لم أفهم}
skip: {bn: বাদ দিই, en: Skip, hi: छोड़ें, ar: تخطَّ}
stop: {bn: থামি, en: Stop, hi: रुकें, ar: توقف}
turn: {bn: অন্যের পালা, en: Next person, hi: दूसरे की बारी, ar: دور غيري}

# Learning the task
practice: {bn: একটু অভ্যাস করি, en: Practice, hi: अभ्यास, ar: تدريب}
same_view: {bn: "আমরাও তাই বলি:", en: "We would say the same:", hi: "हम भी यही कहेंगे:", ar: "ونحن نقول مثلك:"}
our_view: {bn: "আমরা এখানে বলব:", en: "Here we would say:", hi: "यहाँ हम कहेंगे:", ar: "نحن نقول هنا:"}
practice_again:
  bn: কয়েকটা কথা আমরা অন্যভাবে দেখি। চিন্তা নেই। কাজ শুরুর আগে চলুন আরেকবার অভ্যাস করি।
  en: We see some of these differently. Don't worry. Before the work, let us practise once more.
  hi: कुछ बातें हम अलग तरह से देखते हैं। चिंता न करें। काम से पहले एक बार और अभ्यास कर लें।
  ar: نرى بعض هذه الجمل بشكل مختلف. لا تقلق. لنتدرب مرة أخرى قبل العمل.
practice_waits:
  bn: সময় দেওয়ার জন্য ধন্যবাদ। এখন আপনার জন্য কাজ নেই। গবেষক সুযোগ দিলে এখানেই কাজ আসবে।
  en: Thank you for your time. There is no work for you just now. If a researcher lets you in, it will come here.
  hi: समय देने के लिए धन्यवाद। अभी आपके लिए काम नहीं है। शोध करने वाले मौक़ा देंगे तो काम यहीं आएगा।
  ar: شكرًا على وقتك. لا عمل لك الآن. إن أذن لك الباحث فسيصلك العمل هنا.
seen_before: {bn: এই কথাটা আগে দেখেছেন, en: You saw this earlier, hi: यह बात आपने पहले देखी थी, ar: رأيت هذه الجملة من قبل}
help:
  bn: এটা পরীক্ষা নয়। আপনার যা মনে হয়, সেটাই বলুন।
  en: This is not a test. Just say what you think.
  hi: यह इम्तिहान नहीं है। जो आपको लगे, वही बताइए।
  ar: هذا ليس امتحانًا. قل ما تراه.
try_again: {bn: আবার দেখি, en: Look again, hi: फिर देखें, ar: أنظر مرة أخرى}
still_unclear: {bn: তবুও বুঝিনি, en: I still don't understand, hi: फिर भी नहीं समझे, ar: ما زلت لا أفهم}
story: {bn: গল্পটা দেখি, en: The story, hi: कहानी, ar: القصة}

# Questions
context: {bn: আগের কথা, en: Just before, hi: पहले की बात, ar: ما قبلها}
source: {bn: মূল কথা, en: Original, hi: मूल बात, ar: الأصل}
translation: {bn: অনুবাদ, en: Translation, hi: अनुवाद, ar: الترجمة}
most: {bn: "কোনটায় সবচেয়ে বেশি?", en: "Which one most?", hi: "किसमें सबसे ज़्यादा?", ar: أيها أكثر؟}
least: {bn: "আর কোনটায় সবচেয়ে কম?", en: "And which one least?", hi: "और किसमें सबसे कम?", ar: وأيها أقل؟}
write_here: {bn: এখানে লিখুন, en: Write here, hi: यहाँ लिखें, ar: اكتب هنا}
say_it: {bn: মুখে বলি, en: Say it aloud, hi: बोलकर बताएँ, ar: قلها بصوتك}
end_recording: {bn: বলা শেষে চাপুন, en: Tap to finish, hi: बोलकर दबाएँ, ar: اضغط للإنهاء}
play: {bn: শুনে দেখি, en: Hear it, hi: सुनकर देखें, ar: اسمعها}
redo: {bn: আবার বলি, en: Redo, hi: फिर बोलें, ar: أعد}
say_something:
  bn: কিছু লিখুন বা বলুন। না চাইলে বাদ দিন।
  en: Write or say something, or skip this one.
  hi: कुछ लिखें या बोलें, या इसे छोड़ दें।
  ar: اكتب أو قل شيئًا، أو تخطَّ هذه.
silent:
  bn: কিছু শোনা গেল না। ফোনটা কাছে এনে আবার বলুন।
  en: We heard nothing. Hold the phone closer and try again.
  hi: कुछ सुनाई नहीं दिया। फ़ोन पास लाकर फिर बोलें।
  ar: لم نسمع شيئًا. قرّب الهاتف وأعد المحاولة.
clip_too_long:
  bn: রেকর্ডটা খুব বড়। আরও ছোট করে বলুন।
  en: That recording is too long. Please make a shorter one.
  hi: रिकॉर्डिंग बहुत लंबी है। छोटी करके बोलें।
  ar: التسجيل طويل جدًا. سجّل واحدًا أقصر.
no_microphone:
  bn: মাইক চালু হলো না। ফোন অনুমতি চাইলে দিন, নয়তো লিখুন।
  en: The microphone did not start. Allow it when the phone asks, or write instead.
  hi: माइक चालू नहीं हुआ। फ़ोन पूछे तो इजाज़त दें, या लिख दें।
  ar: لم يعمل الميكروفون. اسمح به حين يسألك الهاتف، أو اكتب.
use_recorder:
  bn: এই অ্যাপ মাইক দিচ্ছে না। আবার চাপলে ফোনের রেকর্ডার খুলবে, নয়তো লিখুন।
  en: This app withholds the microphone. Tap again for the phone's recorder, or write instead.
  hi: यह ऐप माइक नहीं दे रहा। फ़ोन के रिकॉर्डर के लिए फिर दबाएँ, या लिख दें।
  ar: هذا التطبيق يمنع الميكروفون. اضغط ثانية لمسجّل الهاتف، أو اكتب.
use_voice_memos:
  bn: Voice Memos-এ রেকর্ড করে Files-এ রাখুন, তারপর এখানে বাছুন। নয়তো লিখুন।
  en: Record in Voice Memos, save it to Files, and choose it here. Or write instead.
  hi: Voice Memos में रिकॉर्ड करके Files में रखें, फिर यहाँ चुनें। या लिख दें।
  ar: سجّل في Voice Memos واحفظه في Files ثم اختره هنا، أو اكتب.
no_video:
  bn: এটা ভিডিও, তাই রাখা হয়নি। শুধু গলার রেকর্ড দিন।
  en: That is a video, so it was not kept. Record your voice alone.
  hi: यह वीडियो है, इसलिए नहीं रखा। सिर्फ़ आवाज़ रिकॉर्ड करें।
  ar: هذا فيديو فلم يُحفظ. سجّل صوتك فقط.
no_voice:
  bn: এই ফোন এটা পড়ে শোনাতে পারে না।
  en: This phone cannot read this aloud.
  hi: यह फ़ोन इसे पढ़कर नहीं सुना सकता।
  ar: لا يستطيع هذا الهاتف قراءة هذا بصوت.

# Where the answers are
on_phone: {bn: "{n}টি শুধু এই ফোনে", en: "{n} only on this phone", hi: "{n} सिर्फ़ इस फ़ोन में", ar: "{n} في الهاتف فقط"}
clips_on_phone: {bn: "{n}টি রেকর্ড এই ফোনে", en: "{n} recorded, not sent", hi: "{n} रिकॉर्डिंग फ़ोन में", ar: "تسجيلات لم تصل: {n}"}
arrived: {bn: "{n}টি পৌঁছেছে", en: "{n} arrived", hi: "{n} पहुँच गए", ar: "وصل {n}"}
changes_on_phone: {bn: সব এখনো যায়নি, en: Not all sent yet, hi: अभी सब नहीं गया, ar: لم يُرسل كل شيء}
no_signal: {bn: নেট নেই, en: No signal, hi: नेट नहीं है, ar: لا شبكة}
on_phone_long:
  bn: "{n}টি উত্তর শুধু এই ফোনে আছে। নেট পেলে এই পাতা খুলবেন, নিজেই চলে যাবে।"
  en: "Answers only on this phone: {n}. Open this page when there is signal, and they will go by themselves."
  hi: "{n} जवाब सिर्फ़ इस फ़ोन में हैं। नेट मिलने पर यह पन्ना खोलें, वे अपने आप चले जाएँगे।"
  ar: "إجابات في هذا الهاتف فقط: {n}. افتح الصفحة عند وجود شبكة وستُرسل وحدها."
clips_on_phone_long:
  bn: "{n}টি রেকর্ড এখনো শুধু এই ফোনে আছে।"
  en: "Recordings only on this phone: {n}."
  hi: "{n} रिकॉर्डिंग अभी सिर्फ़ इस फ़ोन में हैं।"
  ar: "تسجيلات في هذا الهاتف فقط: {n}."
others_on_phone_long:
  bn: "অন্যদের {n}টি উত্তর শুধু এই ফোনে আছে।"
  en: "Other people's answers only on this phone: {n}."
  hi: "दूसरों के {n} जवाब सिर्फ़ इस फ़ोन में हैं।"
  ar: "إجابات لغيرك في هذا الهاتف فقط: {n}."
changes_on_phone_long:
  bn: কিছু এখনো পাঠানো বাকি। নেট পেলে এই পাতা খুলবেন।
  en: Something is still to be sent. Open this page when there is signal.
  hi: कुछ भेजना अभी बाक़ी है। नेट मिलने पर यह पन्ना खोलें।
  ar: بقي شيء لم يُرسل. افتح الصفحة عند وجود شبكة.
held_long:
  bn: "এই ফোনের {n}টি জিনিস গবেষকের দেখার অপেক্ষায় আছে।"
  en: "Things from this phone that wait for a researcher: {n}."
  hi: "इस फ़ोन की {n} चीज़ें शोधकर्ता के देखने के लिए रुकी हैं।"
  ar: "أشياء من هذا الهاتف تنتظر باحثًا: {n}."
arrived_long:
  bn: "{n}টি উত্তর আমাদের কাছে পৌঁছেছে।"
  en: "Answers that have reached us: {n}."
  hi: "{n} जवाब हम तक पहुँच गए हैं।"
  ar: "إجابات وصلتنا: {n}."
nothing_waiting:
  bn: পাঠানোর আর কিছু বাকি নেই।
  en: Nothing is waiting to be sent.
  hi: भेजने को कुछ बाक़ी नहीं है।
  ar: لا شيء ينتظر الإرسال.
works_offline:
  bn: নেট না থাকলেও এই পাতা খুলবে, কাজও করা যাবে।
  en: This page opens and works with no signal.
  hi: नेट न हो तब भी यह पन्ना खुलेगा और काम करेगा।
  ar: تفتح هذه الصفحة وتعمل بلا شبكة.
not_yet_offline:
  bn: নেট ছাড়া এই পাতা এখনো খুলবে না। একটু নেটে থাকুন।
  en: This page cannot open without signal yet. Stay connected a little longer.
  hi: नेट के बिना यह पन्ना अभी नहीं खुलेगा। थोड़ी देर नेट पर रहें।
  ar: لا تفتح الصفحة بلا شبكة بعد. ابقَ متصلًا قليلًا.
plain_http:
  bn: >-
    নেট গেলেও উত্তর জমা থাকবে, তবে পাতা বন্ধ করলে নেট ছাড়া নাও খুলতে পারে। এই জায়গা ছাড়ার আগে সব উত্তর পৌঁছাতে দিন।
    মুখে বলতে ফোনের নিজের রেকর্ডার খুলবে।
  en: >-
    Answers are kept if the signal drops, but at this address a closed page may not open again without it. Let every
    answer arrive before you leave this network. Recording opens the phone's own recorder.
  hi: >-
    नेट जाने पर भी जवाब बचे रहेंगे, पर पन्ना बंद किया तो शायद नेट के बिना न खुले। यहाँ से जाने से पहले सब जवाब पहुँचने दें।
    बोलने के लिए फ़ोन का अपना रिकॉर्डर खुलेगा।
  ar: >-
    تُحفظ الإجابات إن انقطعت الشبكة، لكن الصفحة قد لا تفتح بدونها إن أُغلقت. دع كل الإجابات تصل قبل أن تغادر.
    التسجيل يفتح مسجّل الهاتف.
iphone_storage:
  bn: >-
    সাত দিন না খুললে iPhone এই পাতার সব মুছে ফেলে, তাই তার আগেই উত্তর পৌঁছাতে দিন। হোম স্ক্রিনে যোগ করলে সেখানে নতুন করে
    শুরু হয়।
  en: >-
    An iPhone erases this page's answers after seven days unused, so let them arrive before then. A copy added to the
    home screen starts afresh.
  hi: >-
    सात दिन न खोलें तो iPhone इस पन्ने का सब मिटा देता है, इसलिए जवाब उससे पहले पहुँचने दें। होम स्क्रीन पर जोड़ने से वहाँ
    नई शुरुआत होती है।
  ar: >-
    يمحو iPhone إجابات هذه الصفحة بعد سبعة أيام بلا استخدام، فدعها تصل قبل ذلك. النسخة المضافة إلى الشاشة الرئيسية تبدأ
    من جديد.
keep_open: {bn: পাতাটা খোলা রাখুন, en: Keep this page open, hi: पन्ना खुला रखें, ar: أبقِ الصفحة مفتوحة}
not_saved:
  bn: জমা হয়নি! ফোনে জায়গা খালি করে আবার চাপুন।
  en: Not saved! Free some space on the phone, then tap again.
  hi: जमा नहीं हुआ! फ़ोन में जगह ख़ाली करके फिर दबाएँ।
  ar: لم يُحفظ! أفرغ مساحة في الهاتف ثم اضغط ثانية.
no_storage:
  bn: এই ফোনে উত্তর জমা রাখা যাচ্ছে না। কাজ করতে নেট লাগবে।
  en: This phone will not store answers, so you need signal to work.
  hi: इस फ़ोन में जवाब जमा नहीं हो रहे। काम के लिए नेट चाहिए।
  ar: لا يحفظ هذا الهاتف الإجابات، فتحتاج إلى شبكة.

# Waiting
fetching: {bn: একটু দাঁড়ান…, en: One moment…, hi: ज़रा रुकिए…, ar: لحظة…}
needs_signal:
  bn: এগোতে হলে নেট লাগবে।
  en: We need signal to go on.
  hi: आगे बढ़ने के लिए नेट चाहिए।
  ar: نحتاج إلى شبكة لنتابع.
server_busy:
  bn: আমাদের দিক থেকে সাড়া নেই। একটু পরে দেখুন।
  en: Our server is not answering. Try again shortly.
  hi: हमारी तरफ़ से जवाब नहीं आ रहा। थोड़ी देर में देखें।
  ar: خادمنا لا يجيب. حاول بعد قليل.
went_wrong:
  bn: আমাদের একটা ভুল হয়েছে। পাতাটা আবার খুলুন।
  en: Something went wrong on our side. Open the page again.
  hi: हमसे कोई गड़बड़ हुई। पन्ना फिर खोलें।
  ar: حدث خطأ من جهتنا. افتح الصفحة ثانية.
finished:
  bn: এখন আর কিছু বাকি নেই। অনেক ধন্যবাদ!
  en: That is all for now. Thank you!
  hi: अभी और कुछ नहीं है। बहुत शुक्रिया!
  ar: هذا كل شيء الآن. شكرًا لك!
enough_today:
  bn: আজ অনেক হলো। কাল আবার আসবেন।
  en: That is enough for today. Come back tomorrow.
  hi: आज के लिए काफ़ी है। कल फिर आइए।
  ar: يكفي اليوم. عد غدًا.
paused:
  bn: কাজ এখন বন্ধ আছে। পরে আসবেন।
  en: The study is resting. Come back later.
  hi: काम अभी रुका है। बाद में आइए।
  ar: الدراسة متوقفة الآن. عد لاحقًا.
closed:
  bn: এই কাজ শেষ হয়েছে। ধন্যবাদ!
  en: This work has ended. Thank you!
  hi: यह काम पूरा हो गया। शुक्रिया!
  ar: انتهى هذا العمل. شكرًا لك!
link_closed:
  bn: এই লিংক আর চলে না। নতুন লিংক চেয়ে নিন।
  en: This link no longer works. Ask for a new one.
  hi: यह लिंक अब नहीं चलता। नया लिंक माँग लें।
  ar: لم يعد هذا الرابط يعمل. اطلب رابطًا جديدًا.
stray:
  bn: এগোনোর আগে গবেষকদের এই ফোনটা দেখতে হবে। আপনার উত্তর রাখা আছে। যিনি ডেকেছেন তাঁকে বলুন।
  en: The researchers must check this phone before you go on. Your answers are kept. Tell whoever invited you.
  hi: आगे बढ़ने से पहले शोधकर्ताओं को यह फ़ोन जाँचना होगा। आपके जवाब रखे हैं। जिसने बुलाया उसे बताएँ।
  ar: على الباحثين فحص هذا الهاتف قبل أن تتابع. إجاباتك محفوظة. أخبر من دعاك.
offensive:
  bn: কিছু কথা খারাপ লাগতে পারে। চাইলে বাদ দিন।
  en: Some sentences may be offensive. Skip any that upset you.
  hi: कुछ बातें बुरी लग सकती हैं। चाहें तो छोड़ दें।
  ar: قد تكون بعض الجمل مسيئة. تخطَّ ما يزعجك.

# Inside a chat app. {browser} is Chrome or Safari.
in_app:
  bn: এই অ্যাপের ভেতরে শোনা বা রেকর্ড করা নাও যেতে পারে। ব্রাউজারে খুললে ভালো হয়।
  en: Inside this app, hearing and recording may not work. It is better in your browser.
  hi: इस ऐप के अंदर शायद सुनना और रिकॉर्ड करना न चले। ब्राउज़र में खोलना बेहतर है।
  ar: قد لا يعمل السماع والتسجيل داخل هذا التطبيق. الأفضل فتحها في المتصفح.
open_in: {bn: "{browser} দিয়ে খুলি", en: "Open in {browser}", hi: "{browser} में खोलें", ar: "افتح في {browser}"}
stay_here: {bn: এখানেই করি, en: Stay here, hi: यहीं करें, ar: أبقى هنا}

# What a person would rather not be shown
what_to_show:
  bn: আপনাকে কোন কথাগুলো দেখাব?
  en: What may we show you?
  hi: आपको कौन-सी बातें दिखाएँ?
  ar: ماذا نعرض عليك؟
without_both:
  bn: ইংরেজি অক্ষর আর নোংরা কথা ছাড়া
  en: No Latin letters, nothing obscene
  hi: न अंग्रेज़ी अक्षर, न गंदी बातें
  ar: بلا حروف لاتينية ولا بذاءة
without_latin: {bn: ইংরেজি অক্ষর ছাড়া সব, en: All but Latin letters, hi: अंग्रेज़ी अक्षर छोड़कर सब, ar: الكل إلا الحروف اللاتينية}
without_obscene: {bn: নোংরা কথা ছাড়া সব, en: All but the obscene, hi: गंदी बातें छोड़कर सब, ar: الكل إلا البذيء}
without_none: {bn: সব দেখান, en: Everything, hi: सब दिखाएँ, ar: كل شيء}
about_limits: {bn: কোন কথাগুলো দেখব, en: What I am shown, hi: क्या देखना है, ar: ما يُعرض عليّ}

# A shared phone, and one's own choices
who:
  bn: এবার কার পালা? আগে করে থাকলে নিজের নম্বরে চাপুন।
  en: Whose turn is it? If you have been here before, tap your number.
  hi: अब किसकी बारी है? पहले कर चुके हैं तो अपना नंबर दबाएँ।
  ar: دور من الآن؟ إن شاركت من قبل فاضغط رقمك.
someone_new: {bn: আমি নতুন, en: I am new, hi: पहली बार, ar: أول مرة لي}
your_number: {bn: আপনার নম্বর, en: Your number, hi: आपका नंबर, ar: رقمك}
thanks:
  bn: ধন্যবাদ! আজ {n}টি হলো।
  en: Thank you! {n} today.
  hi: शुक्रिया! आज {n} हुए।
  ar: "شكرًا! إجابات اليوم: {n}."
more: {bn: আরও, en: More, hi: और, ar: المزيد}
sound_off: {bn: নিজে থেকে পড়া বন্ধ, en: Stop reading aloud, hi: बोलना बंद करें, ar: أوقف القراءة بصوت}
sound_on: {bn: নিজে থেকে পড়া চালু, en: Read each screen aloud, hi: बोलना चालू करें, ar: اقرأ كل شاشة بصوت}
other_phone: {bn: অন্য ফোনে করব, en: Use another phone, hi: दूसरे फ़ोन पर करें, ar: استخدم هاتفًا آخر}
about_publishing: {bn: প্রকাশের অনুমতি, en: Consent to publish, hi: छापने की इजाज़त, ar: إذن النشر}
about_recording: {bn: রেকর্ডের অনুমতি, en: Consent to record, hi: रिकॉर्डिंग की इजाज़त, ar: إذن التسجيل}
code_help:
  bn: অন্য ফোনে এই ঠিকানায় গিয়ে এই নম্বর দিন। আর কাউকে বলবেন না।
  en: On the other phone, open this address and give this code. Tell nobody else.
  hi: दूसरे फ़ोन पर यह पता खोलकर यह कोड डालें। और किसी को न बताएँ।
  ar: افتح هذا العنوان في الهاتف الآخر وأدخل هذا الرمز. لا تخبر به أحدًا.
erase: {bn: আমার সব উত্তর মুছে দিন, en: Erase all my answers, hi: मेरे सब जवाब मिटा दें, ar: امحُ كل إجاباتي}
erase_sure:
  bn: আপনার সব উত্তর আর রেকর্ড মুছে যাবে, আর ফেরানো যাবে না। মুছে দেব?
  en: All your answers and recordings will be erased for good. Shall we erase them?
  hi: आपके सब जवाब और रिकॉर्डिंग हमेशा के लिए मिट जाएँगे। मिटा दें?
  ar: ستُمحى كل إجاباتك وتسجيلاتك نهائيًا. هل نمحوها؟
erase_yes: {bn: মুছে দিন, en: Erase, hi: मिटा दें, ar: امحُ}
erased:
  bn: আপনার সবকিছু মুছে দেওয়া হয়েছে।
  en: Everything you gave has been erased.
  hi: आपका सब कुछ मिटा दिया गया है।
  ar: مُحي كل ما قدمته.
erased_here:
  bn: এই ফোন থেকে মুছে গেছে। নেট পেলে আমাদের কাছ থেকেও মুছে যাবে।
  en: Erased from this phone. Our copy will be erased when the phone has signal.
  hi: इस फ़ोन से मिट गया। नेट मिलने पर हमारे पास से भी मिट जाएगा।
  ar: مُحي من هذا الهاتف. وستُمحى نسختنا عند وجود شبكة.
erase_waits:
  bn: এই ফোন থেকে মুছে গেছে। আমাদের কাছে যা আছে, গবেষক দেখে মুছবেন; তাঁকে জানানো হয়েছে।
  en: Erased from this phone. Our copy waits for a researcher, who has been told.
  hi: इस फ़ोन से मिट गया। हमारे पास जो है, उसे शोधकर्ता देखकर मिटाएँगे; उन्हें बता दिया गया है।
  ar: مُحي من هذا الهاتف. نسختنا تنتظر باحثًا، وقد أُبلغ.
erase_elsewhere:
  bn: মুছতে হলে যে ফোনে শুরু করেছিলেন সেটা নিন, অথবা যিনি আপনাকে ডেকেছেন তাঁকে বলুন।
  en: To erase your answers, use the phone that you started on, or ask whoever invited you.
  hi: मिटाने के लिए वही फ़ोन लें जिस पर शुरू किया था, या जिसने बुलाया उससे कहें।
  ar: لمحو إجاباتك استخدم الهاتف الذي بدأت به، أو اطلب ممن دعاك.

# Joining by a code
code_prompt: {bn: আপনার কোডটা লিখুন, en: Type your code, hi: अपना कोड लिखें, ar: اكتب رمزك}
wrong_code:
  bn: এই কোড মিলল না। আরেকবার দেখে লিখুন।
  en: That code is not right. Check it and try again.
  hi: यह कोड सही नहीं है। देखकर फिर लिखें।
  ar: الرمز غير صحيح. تحقق منه وأعد المحاولة.
wait:
  bn: অনেকবার ভুল হয়েছে। একটু পরে আবার চেষ্টা করুন।
  en: Too many wrong codes. Try again in a moment.
  hi: कई बार ग़लत हुआ। थोड़ी देर में फिर कोशिश करें।
  ar: محاولات خاطئة كثيرة. أعد المحاولة بعد قليل.
choose_again:
  bn: উত্তরটা পুরো হয়নি। আবার দেখুন।
  en: That answer is not complete. Please look again.
  hi: जवाब पूरा नहीं हुआ। फिर देखें।
  ar: الإجابة غير مكتملة. انظر مرة أخرى.

# The roster
known_by_name:
  bn: তবে এই লিংক আপনার নামে। গবেষকেরা জানবেন কোন উত্তর আপনার। নাম কখনো প্রকাশ হবে না।
  en: But this link is in your name, so the team knows which answers are yours. Your name is never published.
  hi: पर यह लिंक आपके नाम का है। टीम जानेगी कि कौन-से जवाब आपके हैं। नाम कभी छापा नहीं जाएगा।
  ar: لكن هذا الرابط باسمك، فيعرف الفريق أي الإجابات لك. لن يُنشر اسمك أبدًا.
keep_card:
  bn: কার্ডটা রেখে দিন। ভেতরটা কাউকে দেখাবেন না।
  en: Keep this card. Show nobody the inside.
  hi: यह कार्ड सँभालकर रखें। अंदर का हिस्सा किसी को न दिखाएँ।
  ar: احتفظ بهذه البطاقة، ولا تُرِ داخلها لأحد.
scan_card: {bn: "স্ক্যান করুন, বা এখানে যান:", en: "Scan it, or go to:", hi: "स्कैन करें, या यहाँ जाएँ:", ar: "امسحه، أو افتح:"}

# Notices, and reading again
notice: {bn: গবেষকদের বার্তা, en: From the team, hi: टीम की ख़बर, ar: من الفريق}
hear_notice: {bn: গবেষকেরা কিছু বলেছেন। শুনে নিন।, en: The team has spoken to you. Listen., hi: टीम ने कुछ कहा है। सुन लीजिए।, ar: لديك رسالة صوتية من الفريق. اسمعها.}
notices: {bn: বার্তাগুলো, en: Notices, hi: टीम की ख़बरें, ar: رسائل الفريق}
practise_again: {bn: আবার অনুশীলন, en: Practise again, hi: फिर से अभ्यास, ar: تدرّب من جديد}
guidelines: {bn: কাজের নিয়ম, en: Guidelines, hi: काम के नियम, ar: الإرشادات}

# Background
background: {bn: আমার পরিচয়, en: About me, hi: मेरे बारे में, ar: عنّي}
may_we_ask:
  bn: আপনার সম্পর্কে কয়েকটা কথা জানতে চাই, কারা কীভাবে ভাবেন তা বুঝতে। যেটা খুশি বাদ দিতে পারেন, কাজে কোনো অসুবিধা হবে না। বলবেন?
  en: May we ask a few things about you, to learn who sees things how? You can leave out any, and your work goes on either way.
  hi: आपके बारे में कुछ बातें पूछें, ताकि समझ सकें कि कौन कैसे सोचता है? जो चाहें छोड़ दें, काम पर कोई असर नहीं होगा।
  ar: هل نسألك بضعة أسئلة عنك، لنفهم كيف يرى كلٌّ الأمور؟ يمكنك ترك أي سؤال، ويستمر عملك في كل حال.
rather_not: {bn: বলতে চাই না, en: I'd rather not say, hi: नहीं बताना, ar: أفضّل ألا أقول}
said_before: {bn: এটা আগে বলেছেন।, en: You have answered this before., hi: यह आप पहले बता चुके हैं।, ar: أجبت عن هذا من قبل.}

# Pay. Here {n} is an amount with its currency.
pay_earned: {bn: "আপনার মোট আয় {n}", en: "You have earned: {n}", hi: "आपकी कुल कमाई {n}", ar: "ما كسبته: {n}"}
pay_unsent:
  bn: "এর মধ্যে {n} এখনো পাঠানো হয়নি"
  en: "Of that, not yet sent: {n}"
  hi: "इसमें से {n} अभी भेजा नहीं गया"
  ar: "منه لم يُرسل بعد: {n}"
pay_paid: {bn: "পেয়ে গেছেন {n}", en: "Paid to you: {n}", hi: "आपको मिल चुका {n}", ar: "ما دُفع لك: {n}"}
pay_owed: {bn: "পাওনা আছে {n}", en: "Still to come: {n}", hi: "बाकी है {n}", ar: "المتبقي لك: {n}"}
pay_each: {bn: "প্রতি উত্তরে {n}", en: "For each answer: {n}", hi: "हर जवाब पर {n}", ar: "لكل إجابة: {n}"}
pay_each_recording:
  bn: "প্রতি রেকর্ডে আরও {n}"
  en: "And for each recording: {n}"
  hi: "हर रिकॉर्डिंग पर और {n}"
  ar: "ولكل تسجيل: {n}"
pay_left:
  bn: আপনি আর এই কাজে নেই।
  en: You have left this study.
  hi: अब आप इस काम में नहीं हैं।
  ar: لقد غادرت هذه الدراسة.
pay_stays: {bn: "আপনার পাওনা {n}", en: "You are still owed: {n}", hi: "आपका बकाया {n}", ar: "ما زال لك: {n}"}
pay_code:
  bn: "যিনি ডেকেছেন, তাঁকে এই কোড দেখিয়ে নিয়ে নেবেন:"
  en: "To claim it, give this code to whoever invited you:"
  hi: "जिसने बुलाया, उसे यह कोड दिखाकर ले लें:"
  ar: "لاستلامه أعطِ هذا الرمز لمن دعاك:"
