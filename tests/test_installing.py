"""What `run.py` tells someone whose computer lacks a build, and which PyTorch it fetches."""

import importlib.util
import sys
from types import SimpleNamespace

import pytest

from tests.support.needs import ROOT
from tests.support.services import free_port


@pytest.fixture
def run():
    spec = importlib.util.spec_from_file_location("run", ROOT / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def pretend(run, system, build, machine="", macos=""):
    run.sys = SimpleNamespace(platform=system, maxsize=sys.maxsize, exit=sys.exit, stderr=sys.stderr)
    run.sysconfig = SimpleNamespace(get_platform=lambda: build)
    run.platform = SimpleNamespace(machine=lambda: machine, mac_ver=lambda: (macos,))


@pytest.mark.parametrize(
    ("computer", "extras", "limit"),
    [
        (("win32", "win-arm64"), set(), "x64 Python"),
        (("darwin", "macosx-10.9-universal2", "x86_64", "15.1"), {"models"}, "Intel Macs"),
        (("darwin", "macosx-10.9-universal2", "arm64", "13.6"), {"models"}, "macOS 14"),
    ],
)
def test_a_known_limit_is_named_before_anything_is_fetched(run, computer, extras, limit):
    pretend(run, *computer)
    run.make_venv = pytest.fail

    with pytest.raises(SystemExit, match=limit):
        run.install(extras, gpu=False)


@pytest.mark.parametrize(
    ("computer", "extras"),
    [
        (("win32", "win-amd64", "ARM64"), {"models"}),
        (("darwin", "macosx-10.9-universal2", "x86_64", "13.6"), set()),
        (("darwin", "macosx-10.9-universal2", "arm64", "14.0"), {"models"}),
    ],
)
def test_the_others_go_ahead(run, computer, extras):
    pretend(run, *computer)

    assert run.limit_of_this_computer(extras) == ""


@pytest.mark.parametrize(
    ("system", "gpu", "cuda_index"), [("win32", True, True), ("win32", False, False), ("darwin", True, False)]
)
def test_windows_gets_cuda_from_pytorchs_own_index(run, system, gpu, cuda_index):
    pretend(run, system, "")
    run.pip = lambda *arguments: arguments

    assert (run.TORCH_CUDA_INDEX in run.install_torch(gpu)) == cuda_index


@pytest.mark.long
def test_the_connection_is_blamed_only_when_it_is_at_fault(run, tmp_path, monkeypatch):
    run.PYTHON = sys.executable
    for name in ("PIP_FIND_LINKS", "PIP_EXTRA_INDEX_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PIP_CONFIG_FILE", run.os.devnull)
    (tmp_path / "example_part-1.0-cp311-abi3-macosx_99_0_arm64.whl").touch()
    wanted = ["--dry-run", "example-part==1.0"]

    no_build = run.pip(*wanted, "--no-index", "--find-links", str(tmp_path))
    no_connection = run.pip(*wanted, "--retries=1", "--index-url", f"http://127.0.0.1:{free_port()}/simple")

    assert "example-part has no ready-made build" in no_build
    assert "Check the connection" in no_connection
