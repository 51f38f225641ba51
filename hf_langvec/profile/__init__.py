"""Sketch the grammar of a language from a text that is aligned with English. Nothing here imports torch.

A text flows through `parallel` (pair it with English and link the words), `signals` (word order, markers, spelling),
`model` (regressions, then calibration) and `result`. `profiler` ties these together; `building` makes the shipped data.
"""
