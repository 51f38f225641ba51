import threading

import pytest
from stand_in_judge import StandInJudge


@pytest.fixture(autouse=True)
def own_token(monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_dummy")
    monkeypatch.delenv("LEXREL_JUDGE_KEY", raising=False)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that would have been slept."""
    waited = []
    monkeypatch.setattr("hf_lexrel.audit.second_reader.chat.sleep", waited.append)
    return waited


@pytest.fixture
def start_server():
    servers = []

    def start():
        servers.append(StandInJudge())
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def server(start_server):
    return start_server()
