"""What does it cost that the word orders of WALS and Grambank follow the sketch?

Each text is 1,000 sentences of news, in a test language whose news the model has not read. The baseline is the model
of the two databases by itself. Only the documented values that the sketch could overrule are scored.
"""

import argparse
import json
import logging
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from hf_langvec import profile_database, profile_pairs
from hf_langvec.databases.wals_grambank import NO_ROW, TITLES, load_database
from hf_langvec.profile.databases.decided_orders import DecidedOrders
from hf_langvec.profile.predictor.model import load_model
from hf_langvec.texts.collections import first_texts
from hf_langvec.texts.reserved import language_role


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, default="../shared/data")
    args = parser.parse_args()
    logging.disable(logging.WARNING)

    texts = first_texts(args.data_dir, "ntrex")
    codes = sorted(texts.keys() - set(load_model().codes.tolist()))
    codes = [code for code in codes if language_role(code) == "test"]
    counts = {"following the sketch": Counter(), "alone": Counter()}
    for code in codes:
        profile = profile_pairs(texts[code].read())
        for name in TITLES:
            database, orders = load_database(name), DecidedOrders(profile)
            documented = {} if (row := database.row_of(code)) == NO_ROW else database.documented_values(row)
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
    print(json.dumps({"languages": len(codes), **counts}))


if __name__ == "__main__":
    main()
