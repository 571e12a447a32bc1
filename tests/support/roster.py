"""People on the roster, for tests."""

from annotation.answering.roster.lists import Listed
from annotation.answering.roster.people import add_to_roster, roster_of
from tests.support.phones import HttpPhone


def enlist(study, *people):
    """`people` are pairs of a label and a group. Each participant returned has `link_code`."""
    rows = [Listed(row, *one) for row, one in enumerate(people, 1)]
    added = add_to_roster(study=study, rows=rows, by=None).added
    return list(roster_of(study).filter(pk__in=[one.pk for one in added]))


def begin(person):
    """Their phone, once they have opened their link and agreed."""
    phone = HttpPhone(person.link_code)
    phone.person = person.uid
    phone.queue("consent", version=person.study.version, language="bn", take_part=True, publish=True)
    phone.sync()
    return phone
