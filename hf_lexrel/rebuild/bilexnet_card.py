"""The card of a shipped BiLexNet."""

from collections.abc import Mapping
from typing import Any

from hf_crosslingual.cards import Card, Result, Source
from hf_lexrel.configuration_relation import FORMAT_VERSION
from hf_lexrel.reproduction import paper
from hf_lexrel.training.word_pair.recipe import WordPairRecipe
from hf_lexrel.training.word_pair.task import Task

ANIMAL = {"hi": "जानवर", "zh": "动物"}
SUMMARY = """The full BiLexNet of Vyas and Carpuat (2019), for an English x and a {name} y. It answers equivalence,
forward_entailment (x is a kind of y), backward_entailment, exclusion or other. A student learnt from an English teacher
on {pairs:,} pairs, with attention over their translations, and over frozen LaBSE vectors.

It is the `bilexnet` recipe with {change}, chosen on the validation set, as was the baselines' seed.
It carries dependency paths for {bags:,} pairs, test pairs among them; no label went into a path.
The package stores its matrices in 8 bits (format version {version}), and the scores are of those."""
USAGE = """```sh
lexrel classify dog {animal} --model bilexnet-{code}
```

Rebuild it with:

```sh
python -m hf_lexrel.rebuild.bilexnet --languages {code} --data-dir DATA --output hf_lexrel/shipped --cache runs/bilexnet
```"""
LIMITS = """The package's default model scores higher. The pipeline finds the English term by its script, and
`encode_pairs` needs it as x. Terms have no context, and the probabilities are not calibrated.
It learnt from paraphrases, so it has seen few
opposites and no unrelated words. A pair outside MultiLexRel has no path unless `--paths` gives one. Some test rows
occur in the published training file; the unseen subset leaves them out."""


def bilexnet_card(
    recipe: WordPairRecipe,
    change: Mapping[str, Mapping[str, Any]],
    task: Task,
    scores: Mapping[str, Mapping[str, Any]],
    baselines: Mapping[str, float],
) -> Card:
    code, encoder = str(task.language), str(recipe.vectors.encoder)
    results = []
    for name, values in scores.items():
        results.append(Result(name, "weighted F1", values["f1"]))
        if name == f"en-{code} test":
            for system, f1 in baselines.items():
                results.append(Result(name, f"weighted F1 of: {paper.SYSTEMS[system]}", f1))
            results.append(Result(name, "weighted F1 in the paper", paper.TABLE_3[code]["full"][2] / 100))
        results.append(Result(name, "weighted F1 of the majority class", values["majority_f1"]))
    return Card(
        title=f"BiLexNet (English and {paper.LANGUAGES[code]})",
        summary=SUMMARY.format(
            name=paper.LANGUAGES[code],
            pairs=len(task.train),
            change=" and ".join(f"`{part}.{key}={value}`" for part in change for key, value in change[part].items()),
            bags=len(task.bags),
            version=FORMAT_VERSION,
        ),
        licence="other",
        languages=["en", code],
        sources=[*task.sources, Source(f"{encoder} (word vectors)", "Apache-2.0", f"https://huggingface.co/{encoder}")],
        intended_use="Non-commercial research on lexical semantics, and comparison with the paper.",
        limits=LIMITS,
        results=results,
        usage=USAGE.format(animal=ANIMAL[code], code=code),
        metadata={"license_name": "non-commercial-research"},
    )
