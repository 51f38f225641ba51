"""Write profiles as one HTML page that needs no other file, no script and no network."""

from collections.abc import Sequence
from pathlib import Path

import jinja2
import regex

from hf_crosslingual.atomic import atomic_file
from hf_langvec.profile.descriptions import SECTIONS, describe_feature, section
from hf_langvec.profile.evidence.records import CATEGORIES
from hf_langvec.profile.result import Profile
from hf_langvec.profile.sketch.order_claims import ORDER_TOPICS

_RIGHT_TO_LEFT = regex.compile(r"[\p{M}=-]*[\p{Bidi_Class=R}\p{Bidi_Class=AL}][\w=-]*")


def render_report(profiles: Sequence[Profile]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(section=section, isolated=_isolated)
    environment.globals.update(describe=describe_feature, sections=SECTIONS, categories=CATEGORIES)
    template = environment.get_template("report.html")
    return template.render(profiles=profiles, titles=_titles(profiles), topics=_topics(profiles))


def _isolated(summary: str) -> str:
    """Keep words that are written from right to left from reordering the list around them."""
    return _RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", summary)


def _topics(profiles: Sequence[Profile]) -> dict[str, list[str]]:
    """By section, the topics on which any of the texts has a claim."""
    claims = [claim for profile in profiles for claim in profile.claims]
    ranks = {topic: rank for rank, topic in enumerate([*ORDER_TOPICS.values(), *CATEGORIES.values()])}
    claims.sort(key=lambda claim: ranks.get(claim.topic, len(ranks)))
    topics = {
        title: list(dict.fromkeys(claim.topic for claim in claims if claim.section == title)) for title in SECTIONS
    }
    return {title: own for title, own in topics.items() if own}


def _titles(profiles: Sequence[Profile]) -> list[str]:
    """Reports get passed on, so they name folders only where those tell two texts apart."""
    names = [Path(profile.path).name or profile.path for profile in profiles]
    return names if len(set(names)) == len(names) else [profile.path for profile in profiles]


def write_report(profiles: Sequence[Profile], path: str | Path) -> None:
    with atomic_file(path) as temporary:
        temporary.write_text(render_report(profiles), encoding="utf-8", errors="replace")
