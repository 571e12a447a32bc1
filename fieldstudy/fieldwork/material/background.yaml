# The optional background that a facilitator may ask for. Coarse on purpose. One with no options is typed.
- name: age
  label: {bn: বয়স, en: Age}
  options:
    - {value: 18-24, label: {bn: ১৮–২৪, en: 18–24}}
    - {value: 25-34, label: {bn: ২৫–৩৪, en: 25–34}}
    - {value: 35-49, label: {bn: ৩৫–৪৯, en: 35–49}}
    - {value: 50+, label: {bn: ৫০ বা বেশি, en: 50 or more}}
- name: gender
  label: {bn: লিঙ্গ, en: Gender}
  options:
    - {value: woman, label: {bn: নারী, en: Woman}}
    - {value: man, label: {bn: পুরুষ, en: Man}}
    - {value: hijra, label: {bn: হিজড়া, en: Hijra}}
    - {value: other, label: {bn: অন্য, en: Another}}
- name: district
  label: {bn: জেলা, en: District}
  options: []
- name: schooling
  label: {bn: লেখাপড়া, en: Schooling}
  options:
    - {value: none, label: {bn: স্কুলে যাননি, en: None}}
    - {value: primary, label: {bn: প্রাথমিক, en: Primary}}
    - {value: secondary, label: {bn: মাধ্যমিক, en: Secondary}}
    - {value: higher, label: {bn: তার বেশি, en: Higher}}
- name: religion
  label: {bn: ধর্ম, en: Religion}
  options:
    - {value: muslim, label: {bn: মুসলিম, en: Muslim}}
    - {value: hindu, label: {bn: হিন্দু, en: Hindu}}
    - {value: buddhist, label: {bn: বৌদ্ধ, en: Buddhist}}
    - {value: christian, label: {bn: খ্রিষ্টান, en: Christian}}
    - {value: other, label: {bn: অন্য বা নেই, en: Another or none}}
- name: caste
  label: {bn: জাত বা সম্প্রদায়, en: Caste or community}
  options:
    - {value: dalit, label: {bn: দলিত বা তফসিলি জাতি, en: Dalit or scheduled caste}}
    - {value: adivasi, label: {bn: আদিবাসী, en: Adivasi}}
    - {value: backward, label: {bn: অন্য অনগ্রসর গোষ্ঠী, en: Another backward class}}
    - {value: general, label: {bn: সাধারণ, en: General}}
    - {value: other, label: {bn: অন্য, en: Another}}
- name: livelihood
  label: {bn: জীবিকা, en: Livelihood}
  options:
    - {value: farming, label: {bn: চাষ বা মাছ ধরা, en: Farming or fishing}}
    - {value: labour, label: {bn: দিনমজুরি, en: Day labour}}
    - {value: home, label: {bn: ঘরের কাজ, en: Work at home}}
    - {value: trade, label: {bn: ব্যবসা বা হাতের কাজ, en: Trade or craft}}
    - {value: salaried, label: {bn: চাকরি, en: A salaried job}}
    - {value: student, label: {bn: পড়াশোনা, en: Studying}}
    - {value: other, label: {bn: অন্য, en: Another}}
