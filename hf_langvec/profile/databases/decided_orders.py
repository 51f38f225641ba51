"""The sketch decides each word order once. These are the values of WALS and Grambank that would contradict it."""

from collections.abc import Collection

from hf_langvec.databases.feature_values import Feature
from hf_langvec.databases.word_orders import CLAUSES, ORDERS, implied_orders
from hf_langvec.profile.databases.observed import PAIRS, PROOFS, TRIPLES, VERB_PLACES
from hf_langvec.profile.result import Profile
from hf_langvec.profile.sketch.order_claims import leaning

# These have many values besides "first" and "last", and none for "neither".
_SIDES = {"143A": ("negation", "12")}
# These join the order of object and verb with another. Their values 1 to 4 stand for these values of the two.
_COMBINED = {"95A": ("85A", "11 12 21 22"), "96A": ("90A", "12 11 22 21"), "97A": ("87A", "11 12 21 22")}
_OPPOSITES = {one: other for order in ORDERS.values() for one, other in (order[:2], order[1::-1])}


class DecidedOrders:
    def __init__(self, profile: Profile) -> None:
        self.stated = {name for claim in profile.claims for name in claim.implies}
        leanings = (leaning(name, profile.orders, profile.evidence) for name in ORDERS)
        self.unlikely = {_OPPOSITES[feature] for feature in leanings if feature}

    def barred_values(self, feature: Feature) -> Collection[str]:
        if feature.id in PAIRS:
            return [value for value in feature.labels if self._bars(feature.id, value)]
        if feature.id in _COMBINED:
            other, values = _COMBINED[feature.id]
            parts = enumerate(values.split(), 1)
            return [str(value) for value, own in parts if self._bars("83A", own[0]) or self._bars(other, own[1])]
        if feature.id in _SIDES:
            return self._unlikely_sides(*_SIDES[feature.id])
        if feature.id in TRIPLES:
            return self._of_clause(feature, TRIPLES[feature.id][1])
        # The rest ask whether an order occurs at all, which a stated order can only affirm.
        if feature.id in VERB_PLACES:
            proofs = {f"S_{clause}" for clause in CLAUSES if clause[VERB_PLACES[feature.id]] == "V"}
        else:
            proofs = _OPPOSITES.keys() & PROOFS.get(feature.id, {}).values()
        return ["0"] if proofs & self.stated else []

    def _unlikely_sides(self, name: str, values: str) -> Collection[str]:
        return [value for side, value in zip(ORDERS[name][:2], values, strict=False) if side in self.unlikely]

    def _bars(self, key: str, value: str) -> bool:
        name, values = PAIRS[key]
        stated = [own for side, own in zip(ORDERS[name][:2], values, strict=False) if side in self.stated]
        if not stated:
            return value in self._unlikely_sides(name, values)
        if value == values[2]:  # Grambank's "both" leaves room for a dominant order, unlike WALS's "neither"
            return len(stated) == 1 and not key.startswith("GB")
        return stated != [value]

    def _of_clause(self, feature: Feature, clauses: tuple[str, ...]) -> Collection[str]:
        parts = {str(value): set(implied_orders(clause)) for value, clause in enumerate(clauses, 1)}
        one_sided = {side for side, opposite in _OPPOSITES.items() if opposite not in self.stated} & self.stated
        if stated := [value for value, own in parts.items() if own <= one_sided]:
            return feature.labels.keys() - stated
        return [value for value, own in parts.items() if own & self.unlikely]
