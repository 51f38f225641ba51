import csv
import json

import numpy as np
import pytest

from hf_langvec.cli import main


@pytest.fixture
def langvec(capsys):
    """Runs a command. Gives its JSON lines, or with another `status` its message; the rest is in `.output`."""

    def run(*arguments, status=0, as_json=True):
        capsys.readouterr()
        found = main([*map(str, arguments), *["--json"] * as_json])
        run.output = capsys.readouterr()
        assert found == status, run.output.err
        if status:
            assert not run.output.out
            return run.output.err
        return [json.loads(line) for line in run.output.out.splitlines()] if as_json else run.output.out

    return run


@pytest.fixture(scope="session")
def read_csv():
    def read(path):
        with open(path, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read


@pytest.fixture(scope="session")
def toy_world():
    """120 invented languages. `order` is chance, and settles three features; `tone` is areal, `clicks` inherited."""
    generator, rows = np.random.default_rng(0), []
    for number in range(120):
        order, family, east = generator.choice(["SOV", "SVO", "VSO"]), number % 6, generator.uniform(-60, 60)
        east += 10 * np.sign(east)  # no language lies on the border of the area
        rows.append(
            {
                "ID": f"L{number}",
                "Family": f"family {family}",
                "Latitude": "5",
                "Longitude": f"{east:.2f}",
                "order": str(order),
                "adposition": "post" if order == "SOV" else "pre",
                "verb": {"SOV": "03", "SVO": "02", "VSO": "01"}[order],
                "case suffix": "yes" if order == "SOV" else "N/A",
                "tone": "+" if east > 0 else "-",
                "clicks": str(family % 2),
                "noise": str(generator.integers(2)),
            }
        )
    return rows
