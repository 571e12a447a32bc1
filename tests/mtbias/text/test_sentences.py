import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mtbias.text.reflowing import paragraphs_in
from mtbias.text.sentences import split_sentences


# A ¦ stands where a sentence ends.
@pytest.mark.parametrize(
    "marked",
    [
        "সে এল।¦ তুমি যাবে?¦ বাহ!¦ ভালো",
        "সে এল৷¦ আমি গেলাম |¦ ওরা রইল|¦ শেষ ।",
        "সে এল।¦আমি গেলাম?¦ওরা রইল.¦তারপর শেষ",
        "ডা. রহিমা ও মো. করিম এলেন।¦ ড. এ. কে. এম. হক আর আ. ক. ম. জামাল আসেননি।",
        "সে বি.এ. পাস করে এম.বি.বি.এস. পড়ছে।¦ আমি যাব না.¦ তুমি যাও.",
        "দাম ৩.৫ শতাংশ বেড়ে ১২.৭৫ হলো।¦ তারিখ ১২.০৩.২০২৪।¦ ২০২৫ সালে কমবে।",
        "মা বললেন, “যেও না।”¦ সে তবু গেল।",
        "মা বললেন, ‘যেও না। রাত হয়েছে।’¦ সে তবু গেল।",
        'সে বলল, "যাব না।"¦ "কেন?" মা জিজ্ঞেস করলেন।¦ উত্তর নেই।',
        "“যাবে?”¦ মা বললেন, “না।”",
        "‘কে তুমি?’ বলে সে থামল।¦ তিনি মহান (!) নেতা।",
        "সে বলল, “যাব না।¦ কেউ শুনল না।",
        "দারুণ হয়েছে! 😂😂¦ আবার দেখব।❤️¦ পরিবার 👨‍👩‍👧 ভালো থাকুক। 🙏",
        "ami jabo na.¦ tumi ki jabe??¦ na re :) thak!¦keno?¦ Md. Karim o Dr. Rina asbe.",
        "Mrs. Das met J. K. Roy at 5 p.m. on Friday.¦ She paid Tk. 50, i.e. very little.¦ He said no.¦ We left.",
        '"Are you coming?" she asked.¦ They sell rice, oil, etc.¦ We buy it.',
        "দেখুন example.com/a?b=1 বা a.b@example.org ঠিকানায়।¦ ভাবছিলাম... থাক।",
        "১. প্রথম কথা।¦ ২। দ্বিতীয় কথা।¦ ক. তৃতীয় কথা।",
        "সে কবি।[১]¦ তার বই আছে।[২][৩]",
        "শিরোনাম¦\n\nপ্রথম লাইন¦\r\nদ্বিতীয় লাইন",
        "Sie kam am 3. Mai.¦ Er nicht.",
        "她是医生。¦他是护士。",
    ],
)
def test_sentences_end_where_a_reader_would_end_them(marked):
    assert split_sentences(marked.replace("¦", "")) == [part.strip() for part in marked.split("¦")]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(alphabet="কাম aB৩.।৷|?!…“”‘’\"'()[]😂\n,/"))
def test_nothing_but_space_is_lost_and_no_sentence_is_blank(text):
    found = split_sentences(text)
    assert all(found)
    assert "".join("".join(found).split()) == "".join(text.split())


def test_lines_broken_at_a_margin_are_joined_and_a_list_of_sentences_is_not():
    paragraph = " ".join(["The river rose in the night. Nobody slept.", "We carried the goats up the bank."] * 5)
    lines = textwrap.wrap(paragraph, 60)
    assert list(paragraphs_in([*lines, "", *lines])) == [paragraph, paragraph]
    comments = [f"this is comment number {n} and it has no full stop at all" for n in range(9)]
    assert list(paragraphs_in(comments)) == comments
