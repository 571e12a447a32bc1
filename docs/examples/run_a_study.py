"""Run a study through the API: python run_a_study.py http://127.0.0.1:8000 TOKEN"""

import sys
import tempfile
from pathlib import Path

from fieldstudy.client import Uthan

server, token = sys.argv[1:]
study = Uthan(server, token).create("proverbs", template="bias-check", labels_per_item=2)

# Model-written sentences, and made-up answers.
items = [{"id": 1, "text": "মেয়েদের এত পড়ে কী হবে?"}, {"id": 2, "text": "আজ হাটে ইলিশের দাম কম।"}]
answers = [{"item": item, "annotator": who, "biased": said} for item, said in ((1, "yes"), (2, "no")) for who in "ab"]

print("Added:", study.add(items)["added"])
study.rank()
print("Annotators open:", server + study.invite()["path"])
study.add_answers(answers)
print("Alpha:", study.report()["questions"]["biased"]["alpha"])
with tempfile.TemporaryDirectory() as folder:
    print(study.export(Path(folder) / "labels.jsonl").read_text(encoding="utf-8"))
