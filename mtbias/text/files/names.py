"""What people call their columns."""

import re
import unicodedata
from functools import lru_cache

_IGNORED = re.compile(r"[\s_\-:*\"'\u200b-\u200f\ufeff]+")


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """Equal for names that differ only in case, padding or the way their words are joined."""
    return _IGNORED.sub("", unicodedata.normalize("NFKC", name).casefold())


def _keys(names: str) -> tuple[str, ...]:
    return tuple(column_key(name) for name in names.split())


TEXT_NAMES = _keys(
    "text text_original texts sentence sentences comment_text comment comments content body message tweet full_text "
    "post utterance text_display বাক্য মন্তব্য লেখা টেক্সট পাঠ্য কমেন্ট"
)
ID_NAMES = _keys("id item_id comment_id text_id sentence_id uid uuid cid আইডি")
CONTEXT_NAMES = _keys("context প্রসঙ্গ")
# Columns that say who wrote a comment, as YouTube's API and common scrapers name them.
AUTHOR_NAMES = _keys(
    "author author_name author_display_name author_id author_url author_channel_id author_channel_url author_thumbnail "
    "author_profile_image_url commenter commenter_name comment_author user user_name user_id screen_name display_name "
    "profile_name profile_url posted_by মন্তব্যকারী "
    "author_avatar author_handle author_photo avatar avatar_url profile_picture profile_pic profile_image profile_link "
    "profile_id sender_name user_handle user_url লেখক লেখকের_নাম লেখিকা ব্যবহারকারী মন্তব্যকারীর_নাম"
)
# These may name the commenter, or may not.
PERSONAL_NAMES = _keys(
    "name full_name first_name last_name handle channel from email phone mobile নাম ফোন মোবাইল"
) + _keys("phone_number mobile_number email_address nid sender ইমেইল ঠিকানা প্রেরক")
KNOWN_NAMES = frozenset(TEXT_NAMES + ID_NAMES + CONTEXT_NAMES + AUTHOR_NAMES) | frozenset(
    _keys("label score source date item annotator answer gold category sl serial লেবেল তারিখ উৎস ক্রমিক নং")
)
