"""How long a phone's sync waits while one very large bundle is unpacked."""

import io
import itertools
import time

from benchmarks.server.installation import arguments, ranked_study, report, running
from benchmarks.server.phones import Phone

ITEMS = 5000


def main() -> None:
    options = arguments(__doc__, records=95_000)
    with running(options.database) as installation:
        from fieldstudy.fieldwork.bundles.uploads import queue_unpacking, take_file
        from tests.support.field import FieldPhone, plan

        study, code, items = ranked_study("bundle", ITEMS)
        field_phone, places = FieldPhone.enrolled(plan(study)), itertools.cycle(items)
        while len(field_phone.outbox) < options.records:
            field_phone.walk_in()
            for item in itertools.islice(places, 198):
                field_phone.answer({"id": item}, biased="no")
        content, phone = field_phone.bundle(), Phone(installation, code)

        started = time.perf_counter()
        bundle = take_file(study=study, file=io.BytesIO(content), name="large.uthan", size=len(content), by=None)
        job = queue_unpacking(bundle).job
        while job and job.active:
            phone.send(phone.answers([next(places)]), at_a_time=1)
            time.sleep(0.1)
            job.refresh_from_db()
        bundle.refresh_from_db()
        waits = sorted(phone.seconds)
        report(
            database=options.database,
            records=len(field_phone.outbox),
            answers_in_the_bundle=bundle.receipt["of_answers"],
            answers_stored=study.answers.filter(via="bundle").count(),
            seconds=time.perf_counter() - started,
            syncs=dict(phone.outcomes),
            median_sync=waits[len(waits) // 2],
            longest_sync=waits[-1],
        )


if __name__ == "__main__":
    main()
