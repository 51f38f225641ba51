"""The same as `python -m hf_lexrel.rebuild.paths`."""

import sys

from hf_lexrel.rebuild.paths import main

if __name__ == "__main__":
    sys.exit(main())
