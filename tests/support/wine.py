"""Windows' own Python and wheels, under Wine. They are fetched once into the user's cache folder."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock
from platformdirs import user_cache_path

from tests.support import needs
from tests.support.needs import ROOT
from tests.support.servers import Home

# Wine 8 wants pipes for its standard streams. `exec` keeps the process's id.
_THROUGH_PIPES = 'exec "$@" < <(:) > >(cat) 2> >(cat >&2)'
# Wheels made with Rust need this function, which Wine 8 has only under its older name.
_RANDOM_NUMBERS = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsHome(Home):
    seconds_to_start = 900  # With the demonstration, and nothing compiled yet.

    def __init__(self, path):
        self.wine, folder = needs.program("wine", install="apt install wine wine64"), _installed()
        self.python = folder / "python" / "python.exe"
        paths = {"UTHAN_HOME": windows_path(path), "PYTHONPATH": windows_path(ROOT)}
        super().__init__(path, **_environment(folder), **paths)
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def bare_command(self, *arguments):
        return [self.wine, str(self.python), *(windows_path(a) if isinstance(a, Path) else str(a) for a in arguments)]

    def python_command(self, *arguments):
        return ["bash", "-c", _THROUGH_PIPES, "wine", *self.bare_command(*arguments)]

    def command(self, *arguments):
        return self.python_command("-m", "fieldstudy", *arguments)

    @contextmanager
    def holding(self, path=__file__):
        """A Windows program that has this file open. While one runs, Wine's services stay up for the next."""
        script = "import sys, time; file = open(sys.argv[1]); print('open', flush=True); time.sleep(3600)"
        command = self.python_command("-c", script, Path(path))
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE) as program:
            try:
                assert program.stdout.readline().strip() == b"open"
                yield
            finally:
                program.kill()

    def workers(self):
        """Wine makes no process the child of another, so they are known by their prefix."""
        found, prefix = [], self.environment["WINEPREFIX"]
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if "worker" in process.cmdline() and process.environ().get("WINEPREFIX") == prefix:
                    found.append(process)
        return found


def _environment(folder):
    return {
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=",  # NumPy crashes in Wine's own C runtime.
        "WINEPATH": windows_path(folder / "python" / "Library" / "bin"),
        "LC_ALL": "C.UTF-8",
    }


def _installed():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    folder = user_cache_path("uthan-tests", ensure_exists=True) / "windows"
    stamp = hashlib.sha256(repr(wanted).encode() + (ROOT / "constraints.txt").read_bytes()).hexdigest()
    with FileLock(f"{folder}.lock"):
        if not (folder / stamp).exists():
            shutil.rmtree(folder, ignore_errors=True)
            _install(folder, wanted)
            (folder / stamp).touch()
    return folder


def _install(folder, wanted):
    micromamba = needs.program("micromamba", install="see mamba.readthedocs.io")
    assemble, link = (
        needs.program(f"x86_64-w64-mingw32-{tool}", install="apt install binutils-mingw-w64-x86-64")
        for tool in ("as", "ld")
    )
    python, packages = folder / "python", folder / "python" / "Lib" / "site-packages"

    def run(*command):
        subprocess.run(list(map(str, command)), check=True, cwd=folder, env=os.environ | _environment(folder))

    folder.mkdir()
    run(micromamba, "create", "-yq", "-p", python, "-c", "conda-forge", "--platform", "win-64", "python=3.11")
    shutil.rmtree(python / "lib", ignore_errors=True)  # Laid out for this machine, and Wine cannot tell it from Lib.
    # pip reads markers for this machine, so what only Windows needs is named. rjsmin has no wheel, and needs none.
    wheels = [*(one for one in wanted if not one.startswith("rjsmin")), "colorama", "tzdata"]
    options = ["--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:", "--no-compile", "--quiet"]
    run(sys.executable, "-m", "pip", "install", *options, "-t", packages, "-c", ROOT / "constraints.txt", *wheels)
    shutil.copy(importlib.util.find_spec("rjsmin").origin, packages)
    (folder / "random.def").write_text(_RANDOM_NUMBERS, encoding="ascii")
    run(assemble, "-o", "empty.o", os.devnull)
    run(link, "--shared", "-e", "0", "-o", python / "bcryptprimitives.dll", "empty.o", "random.def")
    run("wine", "winecfg", "-v", "win10")
