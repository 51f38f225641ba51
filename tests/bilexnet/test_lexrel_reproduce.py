import json

import pytest

from hf_lexrel.cli import main
from hf_lexrel.data.pairs import Pair
from hf_lexrel.reproduction import paper
from hf_lexrel.reproduction.experiment import summarize
from hf_lexrel.reproduction.runs import LanguageRuns, translation_baseline


def test_the_translation_baseline_takes_the_most_general_relation():
    relations = {"same": 0, "broader": 1, "opposite": 3}
    pairs = [Pair("x", "y", None, words) for words in (("same", "broader"), (), ("same",), ("opposite", "broader"))]
    assert translation_baseline(pairs, lambda english: [relations[pair.y] for pair in english]) == [1, 4, 0, 3]


def test_summaries_are_means_and_deviations_over_the_kept_rows():
    recall = summarize([[0, 1, 4], [0, 0, 4]], [0, 1, 2], keep=[True, True, False])["recall"]
    assert recall == {"mean": 75, "std": pytest.approx(50 / 2**0.5), "seeds": [100, 50]}


def test_reproduce_writes_every_table_and_resumes(toy, quick, tmp_path, monkeypatch, capsys, write_rows):
    grids = {"full": {"loss.alpha": (0.75, 0.9)}, "stm": {"training.learning_rate": (1e-9, 0.01)}}
    monkeypatch.setattr(paper, "GRIDS", grids)
    x, y = (toy / "multilexrel/en-hi/train-clean.tsv").read_text().split("\t")[:2]
    output = tmp_path / "report"
    command = ["reproduce", "--output", str(output), "--languages", "hi", "--seeds", "2", "--paths", str(toy / "paths")]
    command += [*quick, "--attention-pairs", write_rows(tmp_path / "pairs.tsv", [(x, y)])]
    trainings, train = [], LanguageRuns._train

    def interrupt_once(self, recipe):
        trainings.append(recipe)
        if len(trainings) == 4:
            raise KeyboardInterrupt
        return train(self, recipe)

    monkeypatch.setattr(LanguageRuns, "_train", interrupt_once)
    assert main(command) == 130 and not (output / "results.md").exists()
    assert main(command) == 0
    assert len(trainings) == 1 + 4 + 2 + 4  # the interrupted one, the grids, their second seeds, two more systems

    markdown = (output / "results.md").read_text(encoding="utf-8")
    assert capsys.readouterr().out == markdown and "47.7 / 44.2 / 43.3" in markdown and "about 1%" in markdown
    assert (output / "confusion.png").read_bytes().startswith(b"\x89PNG")
    result = json.loads((output / "results.json").read_text(encoding="utf-8"))["languages"]["hi"]
    f1 = {system: scores["test"]["f1"]["mean"] for system, scores in result["table_3"].items()}
    assert list(f1) == list(paper.SYSTEMS)
    assert f1.pop("random") < 45 < min(f1.values())
    assert result["tuning"]["stm"]["chosen"]["training.learning_rate"] == 0.01
    assert result["paths"]["share"] == pytest.approx(100 / 3)
    assert sum(map(sum, result["table_4"]["full"]["confusion"])) == 30
    (attention,) = result["attention"]
    assert (attention["x"], attention["y"]) == (x, y) and sum(attention["weights"].values()) == pytest.approx(1, 0.01)

    assert main([*command, "--no-tune", "--seeds", "1", "--systems", "full", "--set", "loss.alpha=0.5"]) == 0
    assert len(trainings) == 12  # other settings are another run
