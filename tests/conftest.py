import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache
from loopback_hub import LoopbackHub
from transformers import set_seed

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the tests that would skip")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"No test may skip here. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "shared_data" in item.fixturenames:
            item.add_marker("shared")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    set_seed(0)  # before the fixtures, so that no random weights depend on the run or on the tests before
    if item.get_closest_marker("shared") and not SHARED_DATA.is_dir():
        pytest.skip("needs the real data in ../shared/data")


@pytest.fixture(scope="session")
def shared_data():
    return SHARED_DATA


@contextmanager
def empty_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assets")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(folder))
        patch.setenv("HF_ASSETS_CACHE", str(folder))  # for subprocesses
        yield folder


@pytest.fixture(scope="session", autouse=True)
def cache_of_shared_fixtures(tmp_path_factory):
    """Fixtures that outlive a test stay out of the user's cache too."""
    with empty_cache(tmp_path_factory):
        yield


@pytest.fixture(scope="session", autouse=True)
def cache_of_remote_code(tmp_path_factory):
    """One for the whole process: once `transformers_modules` is imported, Python looks for it nowhere else."""
    folder = str(tmp_path_factory.mktemp("modules"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", folder)
        patch.setenv("HF_MODULES_CACHE", folder)
        yield


@pytest.fixture(autouse=True)
def assets_cache(tmp_path_factory):
    """No test finds what another has cached. Downloads are keyed by address, and a server's port comes round again."""
    with empty_cache(tmp_path_factory) as folder:
        yield folder


@pytest.fixture(scope="session")
def need_encoder():
    """Skip unless the encoder of this shipped model is in the cache. Tests download nothing."""

    def need(name):
        config = json.loads((Path(__file__).parents[1] / "hf_lexrel/shipped" / name / "config.json").read_text())
        encoder, revision = config["encoder_name"], config["encoder_revision"]
        if not isinstance(try_to_load_from_cache(encoder, "model.safetensors", revision=revision), str):
            pytest.skip("needs the encoders that `make encoders` downloads")

    return need


@pytest.fixture
def hub():
    with LoopbackHub() as server:
        yield server
        server.shutdown()


@pytest.fixture
def run_python(hub, tmp_path):
    """Run Python against the loopback Hub. The client reads its address on import, so this needs a new process."""

    def run(*arguments, **variables):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        environment = inherited | hub.environment(tmp_path / "hf-home") | variables
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(
            command, env=environment, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )

    return run


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if (chromium := shutil.which("chromium") or shutil.which("chromium-browser")) is None:
        pytest.skip("needs chromium on the PATH")
    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def page(browser):
    """A page in headless Chromium, with storage of its own. An error in its scripts fails the test."""
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


# Runs a command, and harms it at the chosen call of torch.save. A checkpoint makes three: its weights come before them.
_HARMED_RUN = """
import importlib, itertools, os, resource, signal, sys, torch

package, harm, at_call, *arguments = sys.argv[1:]
save, calls = torch.save, itertools.count(1)

def harmed_save(value, path, *args, **kwargs):
    if not str(path).endswith(".bin") and next(calls) == int(at_call):
        if harm == "full disk":
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        else:
            os.kill(os.getpid(), getattr(signal, harm))
    save(value, path, *args, **kwargs)

torch.save = harmed_save
sys.exit(importlib.import_module(f"{package}.cli").main(arguments))
"""


@pytest.fixture(scope="session")
def harmed_run():
    """Run a real command that meets SIGKILL, SIGTERM or a full disk in the middle of its nth checkpoint."""

    def run(package, harm, checkpoint, arguments):
        command = [sys.executable, "-c", _HARMED_RUN, package, harm, str(3 * checkpoint - 2), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    return run


@pytest.fixture(scope="session")
def contents():
    return lambda folder: {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="session")
def forget_fingerprints():
    """Make checkpoints like those of the first release."""

    def forget(folder):
        for path in folder.glob("checkpoint-*/trainer_state.json"):
            state = json.loads(path.read_text())
            del state["stateful_callbacks"]["RunFingerprint"]
            path.write_text(json.dumps(state))

    return forget
