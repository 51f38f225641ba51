"""How often MACE and the majority vote find the truth, from the answers of simulated annotators.

    python benchmarks/measurements/simulated_annotators.py

No person answered anything here. A simulated annotator gives the right answer with a fixed chance, independently of
the others. A simulated spammer ignores the question, and says yes with a fixed chance.
"""

import argparse
import random
import statistics
import sys

from hf_crosslingual.cli import print_json, run_guarded
from hf_lexrel.testset.consensus import find_consensus

SHARE_THAT_HOLDS = 0.575  # the paper's annotators kept 55 to 60%
ACCURACIES = (0.75, 0.95)
# For each crowd of five, its spammers' chances of saying yes.
CROWDS = {
    "no spammer": [],
    "one says yes": [1.0],
    "two guess": [0.5, 0.5],
    "two say yes": [1.0, 1.0],
    "two say yes, one guesses": [1.0, 1.0, 0.5],
}


def simulate(spammers: list[float], questions: int, rng: random.Random) -> dict[str, float]:
    truth = {f"q{number}": rng.random() < SHARE_THAT_HOLDS for number in range(questions)}
    honest = {f"honest {number}": rng.uniform(*ACCURACIES) for number in range(5 - len(spammers))}
    answers = {name: {key: truth[key] == (rng.random() < right) for key in truth} for name, right in honest.items()}
    answers |= {f"spammer {n}": {key: rng.random() < yes for key in truth} for n, yes in enumerate(spammers)}
    consensus = find_consensus(answers)
    verdicts = {
        "mace": {key: probability > 0.5 for key, probability in consensus.probabilities.items()},
        "majority": {key: sum(sheet[key] for sheet in answers.values()) >= 3 for key in truth},
    }
    scores = {}
    for method, verdict in verdicts.items():
        scores[f"{method}_accuracy"] = statistics.fmean(verdict[key] == truth[key] for key in truth)
        scores[f"{method}_precision"] = statistics.fmean(truth[key] for key in truth if verdict[key])
    if spammers:
        least_trusted = sorted(answers, key=consensus.competence.__getitem__)[: len(spammers)]
        scores["spammers_ranked_last"] = honest.keys().isdisjoint(least_trusted)
    return scores


def measure(args: argparse.Namespace) -> None:
    for crowd, spammers in CROWDS.items():
        runs = [simulate(spammers, args.questions, random.Random(seed)) for seed in range(args.surveys)]
        means = {key: round(100 * statistics.fmean(run[key] for run in runs), 1) for key in runs[0]}
        print_json({"simulated_crowd": crowd, **means})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--questions", type=int, default=500)
    parser.add_argument("--surveys", type=int, default=10)
    sys.exit(run_guarded("simulated_annotators.py", lambda: measure(parser.parse_args())))
