"""Where the shipped tables are, and their format."""

from pathlib import Path

from hf_crosslingual.arrays import ArrayFormat

TABLES = Path(__file__).resolve().parents[1] / "shipped" / "tables"
TABLE_FORMAT = ArrayFormat(version=1, content="table of languages", remedy="Install hf-crosslingual again.")
