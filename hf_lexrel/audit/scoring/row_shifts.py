"""Find runs of rows whose translations have shifted up or down, as when a cell is deleted in one column."""

from collections.abc import Container, Iterator

import numpy as np

SHIFTS = (1, -1, 2, -2, 3, -3)
# All in cosine. A row counts by how far another row's translation beats its own, less the margin, up to a limit.
MARGIN, MOST_OF_A_ROW, LEAST_OF_A_RUN = 0.1, 0.15, 0.35
LEAST_MATCH = 0.3  # what it must beat where its own translation is no match at all


def _runs(gains: np.ndarray) -> Iterator[tuple[float, range]]:
    """The stretches with the highest sums. One ends where its sum has fallen by as much as would make a run."""
    start, end, total, best = 0, 0, 0.0, 0.0
    for at, gain in enumerate([*gains.tolist(), -np.inf]):
        total += gain
        if total > best:
            best, end = total, at + 1
        if total <= max(0.0, best - LEAST_OF_A_RUN):
            if best >= LEAST_OF_A_RUN:
                yield best, range(start, end)
            start, total, best = at + 1, 0.0, 0.0


def shifted_rows(xs: np.ndarray, ys: np.ndarray, trusted: Container[int] = ()) -> dict[int, int]:
    """For each row of a run, the row that holds its translation. `xs` and `ys` are unit vectors, in order.

    Like strings often stand together, so a run has not slipped if most of its rows are `trusted` as they stand.
    """
    own, found = (xs * ys).sum(1), []
    for shift in SHIFTS:
        rows = np.arange(max(0, -shift), len(xs) - max(0, shift))
        bar = np.maximum(own[rows] + MARGIN, own[rows + shift]).clip(LEAST_MATCH)  # nor may it fit where it stands
        gains = (xs[rows] * ys[rows + shift]).sum(1) - bar
        found += [(score, rows[run].tolist(), shift) for score, run in _runs(gains.clip(-MOST_OF_A_ROW, MOST_OF_A_ROW))]
    shifted: dict[int, int] = {}
    for _, run, shift in sorted(found, reverse=True):
        if shifted.keys().isdisjoint(run) and 2 * sum(row in trusted for row in run) <= len(run):
            shifted |= {row: row + shift for row in run}
    return shifted
