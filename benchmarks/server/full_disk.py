"""The disk fills while a phone syncs, and is then freed. It mounts a small memory disk, which takes root on Linux."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.server.installation import arguments, ranked_study, report, running, settle
from benchmarks.server.phones import Phone, audit


@contextmanager
def small_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="uthan-disk-") as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


def main() -> None:
    options = arguments(__doc__)
    with small_disk() as disk, running(options.database, data=disk) as installation:
        from django.db import connection

        from fieldstudy.operations import doctor

        study, code, items = ranked_study("disk", 20_000)
        phone = Phone(installation, code)
        with (disk / "filler").open("wb", buffering=0) as filler, suppress(OSError):
            for _ in range(200 * 256):
                filler.write(bytes(4096))

        # A database has some room set aside, so the first answers still fit.
        for start in range(0, len(items), 50):
            records = phone.answers(items[start : start + 50])
            status, reply = phone.post({"records": records})
            if status != "200":
                break
        receipts = sum(record["id"] in phone.received for record in records)
        diagnosis = doctor.examine(doctor.disk).message

        (disk / "filler").unlink()
        postgres = installation.services.get("postgres")
        if postgres and postgres.process.poll() is not None:
            postgres.start()  # As Docker would.
        phone.send(records, 50)
        connection.close()
        settle()
        report(
            database=options.database,
            status=status,
            message=reply.get("error", {}).get("message"),
            receipts_when_full=receipts,
            doctor=diagnosis,
            integrity=doctor.examine(doctor.integrity).level,
            **audit(study, [phone]),
        )


if __name__ == "__main__":
    main()
