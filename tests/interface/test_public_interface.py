"""Programs written against a release keep working: each line of interface.txt is a fact that must stay true.

Run this file as a script to pin new exports, flags and keys. A class's methods and attributes are pinned only when they
are named, as in `python test_public_interface.py hf_lexrel.Audit.findings`. The script never removes a fact.
"""

import importlib
import re
import sys
from pathlib import Path

import pytest
from interface_facts import current_facts, public_names

PINNED = Path(__file__).with_name("interface.txt")
RELEASED_MODULES = Path(__file__).with_name("modules.txt")


def required_arguments(facts):
    matches = (re.fullmatch(r"(.*) requires \((.*)\)", fact) for fact in facts)
    return {match[1]: set(filter(None, match[2].split(", "))) for match in matches if match}


def broken(pinned, facts):
    """The pinned facts that no longer hold. A required argument may become optional, and so gain a default."""
    required_now = required_arguments(facts)
    without_defaults = {fact.partition(" = ")[0] for fact in facts}

    def holds(fact):
        for name, required in required_arguments([fact]).items():
            return name in required_now and required_now[name] <= required
        return fact in facts or fact in without_defaults

    return sorted(fact for fact in pinned if not holds(fact))


def to_pin(facts, chosen_members=()):
    """All facts but those of a class's members, other than its constructor and the chosen ones."""
    names = public_names() | set(chosen_members)
    subjects = {fact: fact.split()[0].removesuffix(".__init__") for fact in facts}
    return {fact for fact, subject in subjects.items() if subject in names or not subject.startswith("hf_")}


@pytest.fixture(scope="module")
def facts():
    return current_facts()


def test_all_that_was_released_is_still_true(facts):
    assert broken(PINNED.read_text().splitlines(), facts) == []


def test_every_export_flag_and_key_is_pinned(facts):
    assert sorted(to_pin(facts) - set(PINNED.read_text().splitlines())) == [], f"Run: python {__file__}"


def test_every_released_module_still_imports():
    for name in RELEASED_MODULES.read_text().split():
        importlib.import_module(name)


def test_an_argument_may_become_optional_but_not_required_or_differently_defaulted():
    required = {"f requires (a, b)", "f argument 1: a", "f argument 2: b"}
    optional = {"f requires (a)", "f argument 1: a", "f argument 2: b = 1"}
    assert broken(required, optional) == []
    assert broken(optional, required) == ["f argument 2: b = 1", "f requires (a)"]
    assert broken(optional, {"f requires (a)", "f argument 1: a", "f argument 2: b = 2"}) == ["f argument 2: b = 1"]


if __name__ == "__main__":
    pinned = to_pin(current_facts(), sys.argv[1:]).union(PINNED.read_text().splitlines())
    PINNED.write_text("".join(f"{fact}\n" for fact in sorted(pinned)))
