"""Profile a translation from Python: the likely features, the evidence for one of them, and the nearest languages."""

from pathlib import Path

from hf_langvec import describe_feature, profile_text

profile = profile_text(Path(__file__).parent / "data" / "spanish-gospels.txt.xz")

for name, feature in list(profile.sketch().items())[:8]:
    print(f"{feature.probability:.2f}  {describe_feature(name)} (right for {feature.accuracy:.0f}% of new languages)")

adjectives = next(finding for finding in profile.findings if finding.relation == "adjective")
print(f"\nThe adjective comes first in {adjectives.share_before:.0%} of {adjectives.cases} cases:")
for pair in adjectives.pairs:
    print(f"  {' + '.join(pair.translation)}: {pair.before} before, {pair.after} after")

print("\nNearest:", ", ".join(near.name for near in profile.nearest[:4]))
