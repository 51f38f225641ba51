"""Pictures of language vectors, and maps of languages."""
