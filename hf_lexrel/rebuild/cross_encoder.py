"""Make a trained adapter a shipped model. Then fit `lexicon_weights` and `audit_weights` again.

python -m hf_lexrel.rebuild.cross_encoder FOLDER default
"""

import argparse
import json
import shutil
import sys
from pathlib import Path

from hf_crosslingual.cli import run_guarded
from hf_lexrel.loading import SHIPPED_MODELS
from hf_lexrel.modeling_cross_encoder import ADAPTER_WEIGHTS


def ship(trained: Path, folder: Path) -> None:
    """A shipped model carries no copy of the code, which would go stale beside the package's own."""
    config = json.loads((trained / "config.json").read_bytes())
    config["auto_map"] = {"AutoConfig": "installed_code.CrossEncoderConfig"}
    for name in (ADAPTER_WEIGHTS, "README.md"):
        shutil.copyfile(trained / name, folder / name)
    (folder / "config.json").write_text(json.dumps(config, indent=2, sort_keys=True) + "\n", encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trained", type=Path, metavar="FOLDER", help="what `lexrel train` wrote")
    parser.add_argument("name", choices=("default", "small"))
    args = parser.parse_args()
    return run_guarded("cross_encoder", lambda: ship(args.trained, SHIPPED_MODELS[args.name]))


if __name__ == "__main__":
    sys.exit(main())
