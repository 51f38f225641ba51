"""`fill_database`: one call that gives what the command prints, from any kind of table."""

import json
from pathlib import Path

import pandas as pd
import pytest
from datasets import Dataset, DatasetDict

from hf_crosslingual import InputError
from hf_langvec import fill_database

GAPPY = Path(__file__).with_name("cases") / "family-second.csv"
FRAME = pd.read_csv(GAPPY, na_values=["?"])


def records(source):
    """Without the name, which is Glottolog's where no column is headed as one."""
    return [record | {"name": ""} for record in fill_database(source, folds=0).records()]


def test_it_prints_nothing_and_gives_what_the_command_prints(langvec, capsys, tmp_path, read_csv):
    filled = fill_database(GAPPY, folds=2, output=tmp_path / "out.csv")
    assert capsys.readouterr().out == ""
    assert list(filled.records()) == filled.to_frame().to_dict("records") == langvec("fill", GAPPY, "--folds", "2")
    assert f"{filled.scores.accuracy['this model']:.1f}%" in langvec.output.err
    assert filled.summary.missing_cells == FRAME.isna().sum().sum() == 3
    assert [row["source"] for row in read_csv(filled.output)].count("predicted") == 3


def test_data_sets_json_lines_and_parquet_give_the_result_of_the_csv(tmp_path):
    FRAME.to_json(tmp_path / "rows.jsonl", orient="records", lines=True)
    (tmp_path / "nan.jsonl").write_text("".join(json.dumps(row) + "\n" for row in FRAME.to_dict("records")))
    FRAME.to_parquet(tmp_path / "rows.parquet")
    FRAME.set_axis([number**2 for number in FRAME.index]).to_parquet(tmp_path / "numbered.parquet")
    FRAME.set_index("Language").rename_axis(None).to_parquet(tmp_path / "indexed.parquet")
    dataset, expected = Dataset.from_pandas(FRAME), records(GAPPY)
    for source in (dataset, dataset.to_iterable_dataset(), dataset.with_format("numpy"), *tmp_path.iterdir()):
        assert records(source) == expected, source


def test_a_data_set_may_have_a_row_for_each_value():
    long = FRAME.melt(["Language", "Family", "Glottocode"], var_name="feature")
    assert records(Dataset.from_pandas(long)) == records(GAPPY)


def test_the_output_never_replaces_the_input_or_a_strangers_file(tmp_path):
    source, other = tmp_path / "mine.csv", tmp_path / "other.csv"
    source.write_bytes(GAPPY.read_bytes())
    other.write_text("kept\n")
    with pytest.raises(InputError, match="also an input"):
        fill_database(source, output=source, overwrite=True)
    with pytest.raises(InputError, match="overwrite=True"):
        fill_database(source, output=other)
    assert (source.read_bytes(), other.read_text()) == (GAPPY.read_bytes(), "kept\n")


def test_advice_names_the_keyword_and_an_empty_result_keeps_its_columns():
    with pytest.raises(InputError, match=r"pass `missing=\['NA'\]`"):
        fill_database(GAPPY.with_name("r-na.csv"), folds=0)
    filled = fill_database(GAPPY.with_name("r-na.csv"), folds=0, missing="?")
    assert filled.to_frame().empty and "probability" in filled.to_frame()


@pytest.mark.parametrize(
    ("source", "message"), [(DatasetDict(train=Dataset.from_pandas(FRAME)), "Choose one"), (FRAME, "from_pandas")]
)
def test_what_is_no_table_is_refused_with_the_remedy(source, message):
    with pytest.raises(InputError, match=message):
        fill_database(source)
