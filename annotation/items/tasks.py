from annotation.items.origins import drop_origins
from annotation.models.items import Origin
from annotation.models.people import Participant
from annotation.records.withdrawal import Withdrawal, on_withdrawal


@on_withdrawal
def hand_over_items(participant: Participant, withdrawal: Withdrawal) -> None:
    """An item that others gave as well stays, under the first of its other origins."""
    drop_origins(Origin.objects.filter(contributor=participant))
