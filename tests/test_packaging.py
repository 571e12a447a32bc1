"""An installed Uthan serves its pages, files and Bengali from anywhere, with no clone at hand."""

import shutil
import subprocess
import sys
import urllib.request

import pytest

from tests.support import needs
from tests.support.servers import Home

pytestmark = pytest.mark.slow


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as a repository of its own, without what git ignores."""
    git, folder = needs.program("git", install="apt install git"), tmp_path_factory.mktemp("clone")
    for name in run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=needs.ROOT).split("\0"):
        if (needs.ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(needs.ROOT / name, folder / name)
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "all"],
    ):
        run(git, *step, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_templates_static_files_and_bengali(clone, tmp_path, monkeypatch, source):
    target = f"git+{clone.as_uri()}"
    if source == "wheel":
        # By way of the source distribution, so that it is tested too.
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, clone)
        (target,) = tmp_path.glob("*.whl")
    installed = tmp_path / "installed"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", installed, target)
    monkeypatch.chdir(tmp_path)
    home = Home(tmp_path / "home", PYTHONPATH=str(installed))
    assert run(sys.executable, "-c", "import fieldstudy; print(fieldstudy.__file__)", env=home.environment).startswith(
        str(installed)
    )

    with home.serving() as server:

        def get(path):
            with urllib.request.urlopen(
                urllib.request.Request(server.url + path, headers={"Accept-Language": "bn"})
            ) as reply:
                return reply.read().decode()

        assert "উঠান" in get("/login/")
        assert ":root" in get("/static/workspace/frame.css")
        assert "হ্যাঁ" in get(home.json("invite", "demo")["path"])
    assert len(home.export("demo")) == 150


def test_no_process_starts_with_numpy(home):
    """A laptop's worker is replaced once it has loaded NumPy and rested, so one that began with it would never stay."""
    script = "import sys, fieldstudy.urls; from annotation.features import modules; modules('commands'); "
    said = home.run("shell", "--verbosity=0", "--command", script + "print('numpy' in sys.modules)")
    assert said.stdout.strip() == "False"
