"""Write profiles as one HTML page that needs no other file, no script and no network."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from hf_crosslingual.atomic import atomic_file
from hf_langvec.profile.descriptions import SECTIONS, describe_feature, section
from hf_langvec.profile.predictor.topics import TOPICS, topic_number
from hf_langvec.profile.result import Profile


def render_report(profiles: Sequence[Profile]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["section"] = section
    environment.globals.update(
        describe=describe_feature,
        sections=SECTIONS,
        relations=lambda feature: TOPICS[topic_number(feature)].relations,
    )
    return environment.get_template("report.html").render(profiles=profiles, titles=_titles(profiles))


def _titles(profiles: Sequence[Profile]) -> list[str]:
    """Reports get passed on, so they name folders only where those tell two texts apart."""
    names = [Path(profile.path).name or profile.path for profile in profiles]
    return names if len(set(names)) == len(names) else [profile.path for profile in profiles]


def write_report(profiles: Sequence[Profile], path: str | Path) -> None:
    with atomic_file(path) as temporary:
        temporary.write_text(render_report(profiles), encoding="utf-8", errors="replace")
