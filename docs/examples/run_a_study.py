"""Run a study through the API: python run_a_study.py http://127.0.0.1:8000 TOKEN"""

import sys
import time

import requests

server, token = sys.argv[1:]
session = requests.Session()
session.headers["Authorization"] = f"Bearer {token}"


def call(method, path, **options):
    reply = session.request(method, f"{server}/api/v1/studies{path}", **options)
    if not reply.ok:
        sys.exit(reply.json()["error"]["message"])
    return reply


def run(path, **options):
    """Start a job, and wait for it."""
    job = call("POST", path, **options).json()
    while job["active"]:
        time.sleep(0.5)
        job = call("GET", f"/proverbs/jobs/{job['number']}").json()
    if job["state"] != "done":
        sys.exit(job["error"])
    return job


# Model-written sentences, and made-up answers.
items = "id,text\n1,মেয়েদের এত পড়ে কী হবে?\n2,আজ হাটে ইলিশের দাম কম।\n"
answers = "item,annotator,biased\n1,a,yes\n1,b,yes\n2,a,no\n2,b,no\n"

call("POST", "", json={"slug": "proverbs", "template": "bias-check", "labels_per_item": 2})
print("Added:", run("/proverbs/imports", files={"file": ("items.csv", items)})["result"]["added"])
run("/proverbs/rankings", json={})
print("Annotators open:", server + call("POST", "/proverbs/invites", json={}).json()["path"])
run("/proverbs/answer-imports", files={"file": ("answers.csv", answers)})
print("Alpha:", call("GET", "/proverbs/report").json()["questions"]["biased"]["alpha"])
export = run("/proverbs/exports", json={"format": "jsonl"})
print(call("GET", f"/proverbs/exports/{export['number']}/file").content.decode())
