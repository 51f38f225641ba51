"""The walk-throughs print what they show. The two on training are run beside their toy data, in bilexnet/ and nmt/."""

import contextlib
import io
import re

import pytest
from manual_pages import ROOT, transcripts

import hf_langvec.cli
import hf_lexrel.cli

GUIDES = [page for page in sorted(ROOT.glob("docs/guides/*.md")) if not page.name.startswith("train-")]
DECIMAL = r"(\d+\.\d+)"


def shows(shown, printed):
    """`...` stands for anything. Decimals may differ a little, as they do between processors."""
    pieces = re.split(DECIMAL, " ".join(shown.split()))
    literals = (re.escape(piece).replace(r"\ \.\.\.", ".*?").replace(r"\.\.\.\ ", ".*?") for piece in pieces[::2])
    found = re.fullmatch(DECIMAL.join(literals), " ".join(printed.split()))
    numbers = [float(piece) for piece in pieces[1::2]]
    return bool(found) and list(map(float, found.groups())) == pytest.approx(numbers, rel=0.02, abs=0.05)


@pytest.mark.parametrize(
    ("printed", "same"),
    [("a  0.91\nb\nc", True), ("a 0.5\nb\nc", False), ("x 0.9\nb\nc", False), ("a 0.9\nb", False)],
)
def test_the_comparison_notices_other_words_and_numbers(printed, same):
    assert shows("a 0.90\n...\nc", printed) == same


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.stem)
def test_a_guide_shows_the_real_output(guide, tmp_path, monkeypatch, need_encoder):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    steps = list(transcripts(guide))
    assert steps
    for (program, *arguments), shown in steps:
        if program == "lexrel":
            need_encoder("default")
        terminal = io.StringIO()
        with contextlib.redirect_stdout(terminal), contextlib.redirect_stderr(terminal):
            status = {"lexrel": hf_lexrel.cli, "langvec": hf_langvec.cli}[program].main(arguments)
        assert status == 0
        assert shows(shown, terminal.getvalue()), terminal.getvalue()
