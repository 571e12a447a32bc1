#!/usr/bin/env python3
"""Install Uthan into .venv beside this file, then serve it or test it.

    python3 run.py [--host 0.0.0.0] [--https] [...]    options go to `uthan serve`
    python3 run.py test [--long | --all] [...]         options go to pytest

--long adds the tests that start a browser or a server, and --all the slow suites too.
--models, --labelstudio and --postgres each add an optional part, which then stays installed.
--gpu, with --models, takes the CUDA build of PyTorch.
"""

# Only the standard library, and only syntax that lets an older Python reach the check of its version.
import argparse
import hashlib
import json
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
VENV = ROOT / os.environ.get("UTHAN_VENV", ".venv")
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / ("python.exe" if os.name == "nt" else "python"))
STAMP = VENV / "installed.json"
TORCH = "torch==2.13.0"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
TORCH_CUDA_INDEX = "https://download.pytorch.org/whl/cu130"
NEWEST_PINNED = (3, 14)
DOWNLOAD_MB = {"": 150, "test": 150, "models": 150, "labelstudio": 120, "postgres": 6}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def pip(*arguments: str, quietly: bool = False) -> str:
    """Install, and return why that failed: nothing, if it did not."""
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    if done.stdout.strip() and not quietly:
        say(done.stdout.rstrip())
    return cause_of(done.stdout) if done.returncode else ""


def cause_of(failure: str) -> str:
    """What pip's output comes to. With no connection it too says that no version was found, so that is asked first."""
    again = "then run this again: it goes on from where it stopped."
    if re.search(r"No space left|not enough space", failure):
        return f"The disk is full. Free some space, {again}"
    if re.search(r"Connection\w*Error|Connection broken|ProxyError|SSLError|Timeout|timed out|IncompleteRead", failure):
        return f"The download failed. Check the connection, {again}"
    lacking = re.search(r"(?:No matching distribution found for|Failed building wheel for) ([\w.-]+)", failure)
    if lacking or "metadata-generation-failed" in failure:
        here = f"Python {platform.python_version()} on {sysconfig.get_platform()}"
        package = lacking[1] if lacking else "The package named above"
        return f"{package} has no ready-made build for {here}. docs/deployment.md says which computers will do."
    return "The installation failed, for the reason that pip gives above."


def limit_of_this_computer(extras: "set[str]") -> str:
    """Why what is asked for cannot be installed here, where that is known before any download."""
    if sysconfig.get_platform() == "win-arm64":
        return "pyarrow has no build for Python on ARM Windows. Install the x64 Python, which Windows 11 also runs."
    if sys.maxsize < 2**32:
        return "Uthan needs a 64-bit Python, and this one is 32-bit."
    if sys.platform == "darwin" and "models" in extras:
        rest = "Leave out --models: the default ranker, studies and an endpoint need none of it."
        if platform.machine() != "arm64":
            return f"PyTorch has no build for Intel Macs, or for an Intel Python on a newer Mac. {rest}"
        if int(platform.mac_ver()[0].split(".")[0]) < 14:
            return f"PyTorch and ONNX Runtime need macOS 14 or later. {rest}"
    return ""


def fingerprint() -> str:
    """Changes when installing again would give something else."""
    files = [ROOT / "pyproject.toml", ROOT / "constraints.txt", *sorted(ROOT.glob("annotation/locale/**/*.po"))]
    return hashlib.sha256(b"".join([os.fsencode(ROOT), *(file.read_bytes() for file in files)])).hexdigest()


def make_venv() -> None:
    if Path(PYTHON).exists() and (BIN / ("pip.exe" if os.name == "nt" else "pip")).exists():
        return
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        sys.exit("Could not make a virtual environment. On Debian and Ubuntu, run: sudo apt install python3-venv")


def install_torch(gpu: bool) -> str:
    """Like `pip`. The ordinary package brings CUDA on Linux, which a laptop has no use for, and never on Windows."""
    if sys.platform == "linux" and not gpu:
        say("Installing PyTorch for the CPU: a download of about 200 MB.")
        wanted = ["--no-deps", f"{TORCH}+cpu"]
        return pip(*wanted, quietly=True) and pip(*wanted, "--index-url", TORCH_CPU_INDEX)
    cuda = gpu and sys.platform != "darwin"
    say(f"Installing PyTorch: a download of about {'3 GB' if cuda else '120 MB'}.")
    index = ["--index-url", TORCH_CUDA_INDEX] if cuda and sys.platform == "win32" else []
    return pip("--no-deps", "--force-reinstall", TORCH, *index)


def say_if_no_gpu() -> None:
    probe = "import torch; raise SystemExit(not (torch.cuda.is_available() or torch.backends.mps.is_available()))"
    if subprocess.call([PYTHON, "-c", probe], stderr=subprocess.DEVNULL):
        say("PyTorch finds no GPU here, so models will run on the CPU. An NVIDIA card needs a driver for CUDA 13.")


def install(extras: "set[str]", gpu: bool) -> None:
    if limit := limit_of_this_computer(extras):
        sys.exit(limit)
    make_venv()
    before: dict[str, Any] = {"extras": [], "gpu": False}
    if STAMP.exists():
        before = json.loads(STAMP.read_text(encoding="utf-8"))
    wanted: dict[str, Any] = {
        "extras": sorted(extras.union(before["extras"])),
        "gpu": gpu or before["gpu"],
        "files": fingerprint(),
    }
    if wanted == before:
        return
    new = (extras - set(before["extras"])) | (set() if STAMP.exists() else {""})
    if ("models" in new or wanted["gpu"] != before["gpu"]) and (failed := install_torch(wanted["gpu"])):
        sys.exit(failed)
    size = sum(DOWNLOAD_MB[extra] for extra in new)
    say(f"Installing Uthan: a download of about {size} MB, once." if size else "Updating the installation.")
    target = f".[{','.join(wanted['extras'])}]" if wanted["extras"] else "."
    # The tested versions have no ready-made builds for a Python that came after them.
    pins = ["--constraint", "constraints.txt"] if sys.version_info[:2] <= NEWEST_PINNED else []
    if failed := pip(*pins, "--editable", target):
        sys.exit(failed)
    STAMP.write_text(json.dumps(wanted), encoding="utf-8")
    if wanted["gpu"]:
        say_if_no_gpu()


def serve(options: "list[str]") -> int:
    command = [PYTHON, "-m", "fieldstudy", "serve", *options]
    if os.name != "nt":
        os.execv(PYTHON, command)
    server = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the server too; wait for it to stop.
    return server.wait()


def test(tiers: str, options: "list[str]") -> int:
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start many Python processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Two workers already fill two cores.
    npm = shutil.which("npm")
    if npm and not (ROOT / "node_modules").exists():
        subprocess.call([npm, "ci", "--no-audit", "--no-fund"], cwd=ROOT)
    checks = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["lint-imports"],
        ["pytest", "--numprocesses=2", "--dist=loadfile", "-m", tiers, *options],
    ]
    failed = []
    for check in checks:
        say(f"\n$ {' '.join(check)}")
        if subprocess.call([str(BIN / check[0]), *check[1:]], cwd=ROOT):
            failed.append(check[0])
    if failed:
        say(f"\nFailed: {', '.join(failed)}")
    return 1 if failed else 0


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Uthan needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    for flag in ("models", "labelstudio", "postgres", "gpu", "long", "all"):
        parser.add_argument(f"--{flag}", action="store_true", help=argparse.SUPPRESS)
    chosen, options = parser.parse_known_args()
    extras = {extra for extra in ("models", "labelstudio", "postgres") if getattr(chosen, extra)}
    testing = options[:1] == ["test"]
    install(extras | ({"test"} if testing else set()) | ({"models"} if chosen.gpu else set()), chosen.gpu)
    tiers = "" if chosen.all else "not slow" if chosen.long else "not slow and not long"
    return test(tiers, options[1:]) if testing else serve(options)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
