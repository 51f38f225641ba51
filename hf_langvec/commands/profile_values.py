"""Print a profile in the terms of WALS or Grambank."""

from typing import TYPE_CHECKING

from hf_langvec.commands.console import print_table

if TYPE_CHECKING:
    from hf_langvec.profile.databases.prediction import DatabaseProfile, TextValue


def print_database_profile(result: "DatabaseProfile", everything: bool) -> None:
    applicable = {key: value for key, value in result.features.items() if value.cell.applicable}
    listed = applicable if everything else result.sketch()
    if not listed:
        print("This text tells no feature clearly better than a guess does; --all lists the guesses.")
        return
    print_table(("confidence", "accuracy", "majority", "ID", "feature and value"), map(_row, listed.values()))
    print("No value is copied from the database. Confidence is the chance of being true, not a frequency.")
    if not everything:
        print(f"These {len(listed)} values are likely, and beat a guess for such texts; --all lists every feature.")


def _row(value: "TextValue") -> tuple[str, ...]:
    from hf_langvec.profile.prediction import ANNOTATED, BASE_RATE, as_shown
    from hf_langvec.profile.sketch.claims import NO_EVIDENCE

    feature, cell = value.feature, value.cell
    tested = map(as_shown, (value.accuracy, value.majority_accuracy))
    statement = f"{feature.name}{'' if feature.name.endswith('?') else ':'} {cell.label} ({cell.value})"
    if value.documented is not None and value.documented != cell.value:
        statement += f", but documented as {feature.labels[value.documented]} ({value.documented})"
    if value.is_annotated or value.is_base_rate:
        statement += f"  [{ANNOTATED if value.is_annotated else BASE_RATE}]"
    elif not value.evidence_key:
        statement += f"  [{NO_EVIDENCE}]"
    return f"{value.percent / 100:.2f}", *tested, feature.id, statement
