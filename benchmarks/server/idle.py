"""The memory of all of a laptop's processes: after starting, and at rest again after some work."""

import time

from benchmarks.server.installation import arguments, ranked_study, report, running, settle
from benchmarks.server.phones import Phone


def main() -> None:
    options = arguments(__doc__, rest=90)
    with running("sqlite") as installation:

        def resident_mb() -> int:
            return round(sum(process.memory_info().rss for process in installation.processes()) / 1e6)

        time.sleep(15)
        started = resident_mb()
        from django.test import Client

        from annotation.exchange.exporting.downloads import start_export
        from annotation.models.accounts import User
        from annotation.ranking.jobs import request_ranking

        study, code, items = ranked_study("idle", 10_000)
        phone = Phone(installation, code)
        phone.insist({"pack": {"person": phone.person, "size": 500, "texts": True}})
        phone.send(phone.answers(items[:500]), 50)
        request_ranking(study=study)
        start_export(study=study)
        browser = Client()
        browser.force_login(User.objects.get())
        for path in (study.get_absolute_url(), f"{study.get_absolute_url()}items/"):
            phone.connection.request("GET", path, headers={"Cookie": f"sessionid={browser.session.session_key}"})
            page = phone.connection.getresponse()
            assert page.read() and page.status == 200
        settle()
        busy = resident_mb()
        cpu = installation.cpu_seconds()
        time.sleep(options.rest)
        idle_cpu = (installation.cpu_seconds() - cpu) / options.rest
        report(started_mb=started, after_work_mb=busy, at_rest_mb=resident_mb(), cpu_share_at_rest=idle_cpu)


if __name__ == "__main__":
    main()
