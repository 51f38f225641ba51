import os
import subprocess
import sys

import pytest
from loopback_hub import LoopbackHub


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
