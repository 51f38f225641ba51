"""Pictures of language vectors."""
