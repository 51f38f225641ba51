"""Find the entries of a glossary that are not translations. `job.audit_glossary` is the place to start."""

# Here, so that `lexrel audit --help` can name them without loading anything.
THRESHOLD = 0.8
REPORT_SIZE = 3_000
ERROR_SHARE = 0.1  # in the lists that the audit's networks learn from
