# The optional background, asked at field sessions and, if a study wishes, on people's own phones. Coarse on purpose.
# One with no options is typed. A design may edit any of them. Model-written.
- name: gender
  label: {bn: লিঙ্গ, en: Gender, hi: लिंग, ar: الجنس}
  options:
    - {value: woman, label: {bn: নারী, en: Woman, hi: महिला, ar: امرأة}}
    - {value: man, label: {bn: পুরুষ, en: Man, hi: पुरुष, ar: رجل}}
    - {value: hijra, label: {bn: হিজড়া, en: Hijra, hi: हिजड़ा, ar: هيجرا}}
    - {value: other, label: {bn: অন্য, en: Another, hi: अन्य, ar: غير ذلك}}
- name: district
  label: {bn: জেলা, en: District, hi: ज़िला, ar: المنطقة}
- name: religion
  label: {bn: ধর্ম, en: Religion, hi: धर्म, ar: الدين}
  options:
    - {value: muslim, label: {bn: মুসলিম, en: Muslim, hi: मुस्लिम, ar: مسلم}}
    - {value: hindu, label: {bn: হিন্দু, en: Hindu, hi: हिंदू, ar: هندوسي}}
    - {value: buddhist, label: {bn: বৌদ্ধ, en: Buddhist, hi: बौद्ध, ar: بوذي}}
    - {value: christian, label: {bn: খ্রিষ্টান, en: Christian, hi: ईसाई, ar: مسيحي}}
    - {value: other, label: {bn: অন্য বা নেই, en: Another or none, hi: अन्य या कोई नहीं, ar: غير ذلك أو لا دين}}
- name: caste
  label: {bn: জাত বা সম্প্রদায়, en: Caste or community, hi: जाति या समुदाय, ar: الطبقة أو الجماعة}
  options:
    - value: dalit
      label: {bn: দলিত বা তফসিলি জাতি, en: Dalit or scheduled caste, hi: दलित या अनुसूचित जाति, ar: داليت}
    - {value: adivasi, label: {bn: আদিবাসী, en: Adivasi, hi: आदिवासी, ar: أديفاسي}}
    - value: backward
      label: {bn: অন্য অনগ্রসর গোষ্ঠী, en: Another backward class, hi: अन्य पिछड़ा वर्ग, ar: فئة محرومة أخرى}
    - {value: general, label: {bn: সাধারণ জাতি, en: General caste, hi: सामान्य वर्ग, ar: الفئة العامة}}
    - {value: other, label: {bn: অন্য, en: Another, hi: अन्य, ar: غير ذلك}}
- name: livelihood
  label: {bn: জীবিকা, en: Livelihood, hi: रोज़गार, ar: مصدر الرزق}
  options:
    - {value: farming, label: {bn: চাষ বা মাছ ধরা, en: Farming or fishing, hi: खेती या मछली पकड़ना, ar: زراعة أو صيد}}
    - {value: labour, label: {bn: দিনমজুরি, en: Day labour, hi: दिहाड़ी मज़दूरी, ar: عمل باليومية}}
    - {value: home, label: {bn: ঘরের কাজ, en: Work at home, hi: घर का काम, ar: عمل في البيت}}
    - {value: trade, label: {bn: ব্যবসা বা হাতের কাজ, en: Trade or craft, hi: व्यापार या दस्तकारी, ar: تجارة أو حرفة}}
    - {value: salaried, label: {bn: চাকরি, en: A salaried job, hi: नौकरी, ar: وظيفة براتب}}
    - {value: student, label: {bn: পড়াশোনা, en: Studying, hi: पढ़ाई, ar: دراسة}}
    - {value: other, label: {bn: অন্য, en: Another, hi: अन्य, ar: غير ذلك}}
- name: age
  label: {bn: বয়স, en: Age, hi: उम्र, ar: العمر}
  options:
    - {value: 18-24, label: {bn: ১৮–২৪, en: 18–24, hi: १८–२४, ar: ١٨–٢٤}}
    - {value: 25-34, label: {bn: ২৫–৩৪, en: 25–34, hi: २५–३४, ar: ٢٥–٣٤}}
    - {value: 35-49, label: {bn: ৩৫–৪৯, en: 35–49, hi: ३५–४९, ar: ٣٥–٤٩}}
    - {value: 50+, label: {bn: ৫০ বা বেশি, en: 50 or more, hi: ५० या ज़्यादा, ar: ٥٠ أو أكثر}}
- name: schooling
  label: {bn: লেখাপড়া, en: Schooling, hi: पढ़ाई-लिखाई, ar: التعليم}
  options:
    - {value: none, label: {bn: স্কুলে যাননি, en: No schooling, hi: स्कूल नहीं गए, ar: بلا تعليم مدرسي}}
    - {value: primary, label: {bn: প্রাথমিক, en: Primary school, hi: प्राथमिक, ar: ابتدائي}}
    - {value: secondary, label: {bn: মাধ্যমিক, en: Secondary school, hi: माध्यमिक, ar: ثانوي}}
    - {value: higher, label: {bn: উচ্চশিক্ষা, en: Higher education, hi: उच्च शिक्षा, ar: تعليم عالٍ}}
