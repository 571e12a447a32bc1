"""Everything about studies, whoever answers and wherever."""

from annotation.moved import keep_old_names

keep_old_names()
