import json

import pytest

from hf_langvec.cli import main


@pytest.fixture
def langvec(capsys):
    def run(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run
