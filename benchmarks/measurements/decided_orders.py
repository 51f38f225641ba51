"""What does it cost that the word orders of WALS and Grambank follow the sketch?

Each text is 1,000 sentences of news, in a language that has no Bible in training. The baseline is the model of the two
databases by itself. Only the documented values that the sketch could overrule are scored.
"""

import argparse
import json
import logging
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from hf_langvec import profile_database, profile_text
from hf_langvec.databases.wals_grambank import NO_ROW, TITLES, load_database
from hf_langvec.profile.databases.decided_orders import DecidedOrders
from hf_langvec.profile.predictor.model import load_model


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, default="../shared/data")
    parser.add_argument("--languages", type=int, default=20)
    args = parser.parse_args()
    logging.disable(logging.WARNING)

    folder, trained = args.data_dir / "ntrex", set(load_model().codes.tolist())
    codes = sorted({path.name[:3] for path in folder.glob("???.txt.xz")} - trained)
    codes = [code for code in codes if all(load_database(name).row_of(code) != NO_ROW for name in TITLES)]
    counts = {"following the sketch": Counter(), "alone": Counter()}
    for code in codes[: args.languages]:
        profile = profile_text(folder / f"{code}.txt.xz", english=folder / "eng.txt.xz")
        for name in TITLES:
            database, orders = load_database(name), DecidedOrders(profile)
            documented = database.documented_values(database.row_of(code))
            keys = [each.id for each in database.features if each.id in documented and orders.barred_values(each)]
            following = profile_database(profile, name)
            with patch.object(DecidedOrders, "barred_values", return_value=[]):
                alone = profile_database(profile, name)
            for own, result in zip(counts.values(), (following, alone), strict=True):
                for key in keys:
                    value = result.features[key]
                    is_right, is_shown = value.cell.value == documented[key], value.informative
                    own.update(
                        values=1, right=int(is_right), shown=int(is_shown), shown_right=int(is_shown and is_right)
                    )
    print(json.dumps({"languages": len(codes[: args.languages]), **counts}))


if __name__ == "__main__":
    main()
