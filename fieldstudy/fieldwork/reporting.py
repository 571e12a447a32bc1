"""What the written report needs to know of field sessions."""

from datetime import date

from annotation.models.studies import Study
from annotation.reporting.dates import session_dates


@session_dates
def dates_of_sessions(study: Study) -> dict[str, date]:
    return dict(study.field_sessions.filter(stand_in=False).values_list("key", "date"))
