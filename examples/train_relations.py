"""Train a relation model from a YAML recipe, in one process or in several.

    python examples/train_relations.py examples/recipes/bilexnet-hindi.yaml runs/hindi

Two synchronised processes on a CPU:

    ACCELERATE_USE_CPU=true GLOO_SOCKET_IFNAME=lo accelerate launch --multi_gpu --num_processes 2 \\
        --main_process_ip 127.0.0.1 examples/train_relations.py examples/recipes/bilexnet-hindi.yaml runs/hindi
"""

import argparse
import json

from hf_crosslingual import InputError
from hf_lexrel import load_recipe, train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("recipe", help="a YAML file, or the name of a packaged recipe")
    parser.add_argument("output", help="the folder to save the model in")
    parser.add_argument("--data-dir", help="a local copy of the data that would be downloaded")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="change the recipe")
    parser.add_argument("--resume", action="store_true", help="go on from the last checkpoint")
    args = parser.parse_args()

    try:
        summary = train(load_recipe(args.recipe, args.set), args.output, args.data_dir, args.resume)
    except (InputError, OSError) as error:
        parser.error(str(error))
    if summary:  # the main process alone has one
        print(json.dumps(summary))


if __name__ == "__main__":
    main()
