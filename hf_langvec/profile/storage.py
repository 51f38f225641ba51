"""Where the shipped profile data is, and its format."""

from pathlib import Path

from hf_crosslingual.arrays import ArrayFormat

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "shipped" / "profile"
PROFILE_FORMAT = ArrayFormat(FORMAT_VERSION, "profile data", "Install hf-crosslingual again, or delete it if cached.")
