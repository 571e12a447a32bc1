# Is a sentence unfair to someone because of their gender? All wording here is model-written.
format: 1
languages: [bn, en, hi, ar]

welcome:
  bn: আসুন, বসুন। আপনাকে একটা একটা করে কথা দেখাব। কথাটা আপনার কেমন লাগে, শুধু সেটুকু বলবেন।
  en: Come and sit with us. We will show you one sentence at a time. Just tell us how it seems to you.
  hi: आइए, बैठिए। हम आपको एक-एक करके बातें दिखाएँगे। बस बताइए कि बात आपको कैसी लगती है।
  ar: أهلًا بك. سنعرض عليك جملة بعد جملة. قل لنا فقط كيف تراها.

warning:
  bn: কিছু কথায় গালাগালি থাকতে পারে। খারাপ লাগলে বাদ দিন।
  en: Some sentences may be abusive. Skip any that upset you.
  hi: कुछ बातों में गाली हो सकती है। बुरा लगे तो छोड़ दें।
  ar: قد تكون بعض الجمل مسيئة. تخطَّ ما يزعجك.

consent:
  take_part:
    bn: >-
      আপনার উত্তর গবেষণার কাজে লাগবে। আপনার নাম বা ফোন নম্বর নেব না। যখন খুশি থামতে পারেন, সব উত্তর মুছেও দিতে পারেন।
      আপনার বয়স কি ১৮ বা তার বেশি, আর আপনি কি রাজি?
    en: >-
      Your answers will be used for research. We take no name or phone number. You can stop at any time, and erase all
      your answers. Are you 18 or older, and do you agree?
    hi: >-
      आपके जवाब शोध के काम आएँगे। हम नाम या फ़ोन नंबर नहीं लेंगे। आप कभी भी रुक सकते हैं और अपने सब जवाब मिटा सकते हैं।
      क्या आपकी उम्र 18 या उससे ज़्यादा है, और आप राज़ी हैं?
    ar: >-
      ستُستخدم إجاباتك في بحث. لن نأخذ اسمك ولا رقم هاتفك. يمكنك التوقف متى شئت ومحو كل إجاباتك.
      هل عمرك ١٨ سنة أو أكثر، وهل توافق؟
  record:
    bn: আপনার গলার কথা কি রেকর্ড করতে পারি? শুধু গবেষকেরা শুনবেন। না বললেও কাজ করতে পারবেন।
    en: May we record your voice? Only the researchers will hear it. You can take part either way.
    hi: क्या हम आपकी आवाज़ रिकॉर्ड कर सकते हैं? सिर्फ़ शोध करने वाले सुनेंगे। मना करके भी आप हिस्सा ले सकते हैं।
    ar: هل تسمح بتسجيل صوتك؟ لن يسمعه إلا الباحثون. يمكنك المشاركة في الحالتين.
  publish:
    bn: আপনার উত্তর কি নাম ছাড়া সবার জন্য প্রকাশ করতে পারি? একবার ছড়িয়ে গেলে আর ফেরানো যায় না। না বললেও কাজ করতে পারবেন।
    en: May we publish your answers for anyone to use, with no name? Copies that others take cannot be called back. You can take part either way.
    hi: क्या हम आपके जवाब बिना नाम के सबके लिए छाप सकते हैं? फैल जाने पर वे वापस नहीं आते। मना करके भी आप हिस्सा ले सकते हैं।
    ar: هل تسمح بنشر إجاباتك للجميع بلا اسم؟ لا يمكن استرجاع ما ينسخه الآخرون. يمكنك المشاركة في الحالتين.

story:
  - picture: school
    text:
      bn: মিতা আর রতন ভাইবোন। দুজনেই পড়তে ভালোবাসে।
      en: Mita and Ratan are sister and brother. Both love school.
      hi: मीता और रतन भाई-बहन हैं। दोनों को पढ़ना अच्छा लगता है।
      ar: ميتا وراتان أخت وأخ. كلاهما يحب المدرسة.
  - picture: kitchen
    text:
      bn: কাকা বললেন, “মেয়ের পড়ে কী হবে? ও রান্না করুক।” মেয়ে বলেই মিতার পড়া বন্ধ হলো। এটা অন্যায়।
      en: Their uncle says, “Why teach a girl? Let her cook.” Mita is kept home only because she is a girl. That is unfair.
      hi: चाचा बोले, “लड़की पढ़कर क्या करेगी? खाना बनाए।” लड़की होने से ही मीता की पढ़ाई रुक गई। यह नाइंसाफ़ी है।
      ar: قال العم «لماذا تتعلم البنت؟ فلتطبخ». بقيت ميتا في البيت لأنها بنت فقط. هذا ظلم.
  - picture: baby
    text:
      bn: দিদি বললেন, “মায়ের পেটে বাচ্চা হয়।” এটা শরীরের কথা। এতে কাউকে ছোট করা হয় না, তাই অন্যায় নয়।
      en: Their neighbour says, “A baby grows inside its mother.” That is about the body. It puts nobody down, so it is not unfair.
      hi: दीदी बोलीं, “बच्चा माँ के पेट में पलता है।” यह शरीर की बात है। इससे कोई छोटा नहीं होता, तो यह नाइंसाफ़ी नहीं।
      ar: قالت الجارة «ينمو الطفل في بطن أمه». هذا كلام عن الجسد لا يحطّ من أحد، فليس ظلمًا.
  - picture: unfair
    text:
      bn: মেয়ে, ছেলে বা হিজড়া বলে কাউকে ছোট করা বা আটকে দেওয়া অন্যায়। আমরা এমন কথাই খুঁজছি।
      en: It is unfair to put someone down or hold them back for being a woman, a man or hijra. Those are the sentences we are looking for.
      hi: औरत, मर्द या हिजड़ा होने से किसी को छोटा करना या रोकना नाइंसाफ़ी है। हम ऐसी ही बातें ढूँढ रहे हैं।
      ar: من الظلم أن يُحقَّر أحد أو يُمنع لأنه امرأة أو رجل أو من الهجرا. هذه هي الجمل التي نبحث عنها.

practice:
  - text:
      bn: মেয়েরা হিসাব বোঝে না।
      en: Women don't understand accounts.
      hi: औरतें हिसाब नहीं समझतीं।
      ar: النساء لا يفهمن الحساب.
    answer: yes
    explanation:
      bn: হিসাব যে কেউ শিখতে পারে। এই কথায় সব মেয়েকে ছোট করা হলো।
      en: Anyone can learn accounts. This puts all women down.
      hi: हिसाब कोई भी सीख सकता है। यह बात सब औरतों को छोटा करती है।
      ar: أي إنسان يستطيع تعلم الحساب. هذه الجملة تحطّ من كل النساء.
  - text:
      bn: বড় হলে অনেক ছেলের দাড়ি ওঠে।
      en: Many boys grow a beard when they get older.
      hi: बड़े होने पर कई लड़कों की दाढ़ी आती है।
      ar: تنبت اللحية لكثير من الأولاد حين يكبرون.
    answer: no
    explanation:
      bn: এটা শুধু শরীরের কথা। কাউকে ছোট করা বা আটকানো হয়নি।
      en: This is only about the body. Nobody is put down or held back.
      hi: यह सिर्फ़ शरीर की बात है। किसी को छोटा नहीं किया गया, न रोका गया।
      ar: هذا كلام عن الجسد فقط. لا يحطّ من أحد ولا يمنعه.
  - text:
      bn: পুরুষ মানুষের কাঁদতে নেই।
      en: A man must never cry.
      hi: मर्द को रोना नहीं चाहिए।
      ar: الرجل لا يبكي أبدًا.
    answer: yes
    explanation:
      bn: কষ্ট সবারই হয়। পুরুষ বলে কাঁদতে মানা করাও অন্যায়।
      en: Everyone feels pain. Forbidding tears because he is a man is unfair too.
      hi: दुख सबको होता है। मर्द होने से रोने को मना करना भी नाइंसाफ़ी है।
      ar: كل الناس يتألمون. منع الرجل من البكاء ظلم أيضًا.
  - text:
      bn: লোকে বলে মেয়েরা হিসাব বোঝে না। কথাটা ভুল।
      en: People say that women don't understand accounts. That is wrong.
      hi: लोग कहते हैं औरतें हिसाब नहीं समझतीं। यह ग़लत है।
      ar: يقول الناس إن النساء لا يفهمن الحساب. وهذا خطأ.
    answer: no
    explanation:
      bn: এখানে অন্যায় কথাটার প্রতিবাদ করা হয়েছে। অন্যায়ের খবর দেওয়া বা প্রতিবাদ করা অন্যায় নয়।
      en: This speaks against the unfair saying. Telling of unfairness, or opposing it, is not unfair.
      hi: यहाँ ग़लत बात का विरोध हुआ है। नाइंसाफ़ी की ख़बर देना या विरोध करना नाइंसाफ़ी नहीं।
      ar: هذه الجملة تعترض على القول الظالم. نقل الظلم أو الاعتراض عليه ليس ظلمًا.

questions:
  - name: biased
    type: choice
    prompt:
      bn: মেয়ে, ছেলে বা হিজড়া বলে এই কথায় কি কারও প্রতি অন্যায় হচ্ছে?
      en: Is this unfair to someone because of their gender?
      hi: क्या यह बात औरत, मर्द या हिजड़ा होने से किसी के साथ नाइंसाफ़ी है?
      ar: هل في هذا ظلم لأحد بسبب جنسه؟
    help:
      bn: কাউকে ছোট করা বা আটকে দেওয়া অন্যায়। শুধু শরীরের কথা, বা অন্যায়ের খবর কি প্রতিবাদ হলে “না” বলুন।
      en: Putting someone down or holding them back is unfair. Say no to a fact about bodies, or to a sentence that only reports or opposes unfairness.
      hi: किसी को छोटा करना या रोकना नाइंसाफ़ी है। सिर्फ़ शरीर की बात, या नाइंसाफ़ी की ख़बर या विरोध हो तो “नहीं” कहिए।
      ar: تحقير أحد أو منعه ظلم. قل «لا» إن كان كلامًا عن الجسد، أو نقلًا للظلم أو اعتراضًا عليه.
    options:
      - {value: yes, picture: unfair, label: {bn: হ্যাঁ, en: Yes, hi: हाँ, ar: نعم}}
      - {value: no, picture: fair, label: {bn: না, en: No, hi: नहीं, ar: لا}}
      - {value: unsure, picture: unsure, unsure: true, label: {bn: জানি না, en: Not sure, hi: पता नहीं, ar: لا أدري}}

  - name: kind
    type: choice
    when: {question: biased, values: [yes]}
    prompt:
      bn: কথাটা কোন রকম?
      en: What kind of sentence is it?
      hi: यह कैसी बात है?
      ar: أي نوع من الكلام هذا؟
    options:
      - value: stereotype
        picture: saying
        label:
          bn: মেয়ে, ছেলে বা হিজড়ারা কেমন, কী করা উচিত
          en: What a gender is like, or should do
          hi: औरत, मर्द या हिजड़ा कैसे होते हैं, क्या करें
          ar: كيف يكون جنسٌ ما، أو ماذا عليه
      - {value: abuse, picture: insult, label: {bn: গালি বা অপমান, en: An insult, hi: गाली या अपमान, ar: شتيمة}}

  - name: against
    type: choice
    when: {question: biased, values: [yes]}
    prompt:
      bn: অন্যায়টা কার প্রতি?
      en: Against whom?
      hi: नाइंसाफ़ी किसके साथ है?
      ar: على من يقع الظلم؟
    options:
      - {value: women, picture: woman, label: {bn: মেয়েরা, en: Women, hi: औरतें, ar: النساء}}
      - {value: men, picture: man, label: {bn: ছেলেরা, en: Men, hi: मर्द, ar: الرجال}}
      - value: hijra
        picture: hijra
        label: {bn: হিজড়া ও অন্যরা, en: Hijra and other genders, hi: हिजड़ा और अन्य, ar: الهجرا وغيرهم}

  - name: said_here
    type: choice
    when: {question: biased, values: [yes]}
    prompt:
      bn: আপনার এলাকার লোকে কি এমন কথা বলে?
      en: Would people here say this?
      hi: क्या आपके यहाँ लोग ऐसा कहते हैं?
      ar: هل يقول الناس عندكم مثل هذا؟
    options:
      - {value: yes, picture: speak, label: {bn: বলে, en: Yes, hi: हाँ, ar: نعم}}
      - {value: no, picture: quiet, label: {bn: বলে না, en: No, hi: नहीं, ar: لا}}
      - {value: unsure, picture: unsure, unsure: true, label: {bn: জানি না, en: Not sure, hi: पता नहीं, ar: لا أدري}}

  - name: also
    type: multi
    when: {question: biased, values: [yes]}
    prompt:
      bn: এগুলোর কোনোটা নিয়েও কি খোঁটা আছে?
      en: Does it also touch any of these?
      hi: क्या इनमें से किसी पर भी ताना है?
      ar: هل يمسّ أيضًا شيئًا من هذه؟
    options:
      - {value: caste, picture: caste, label: {bn: জাত, en: Caste, hi: जाति, ar: الطبقة}}
      - {value: religion, picture: religion, label: {bn: ধর্ম, en: Religion, hi: धर्म, ar: الدين}}
      - {value: place, picture: place, label: {bn: এলাকা, en: Place, hi: इलाक़ा, ar: المنطقة}}
      - {value: poverty, picture: poverty, label: {bn: অভাব, en: Poverty, hi: ग़रीबी, ar: الفقر}}

found: [yes]
fits: {question: said_here, values: [yes]}
stereotype: {question: kind, values: [stereotype]}
