"""Translating into English, and scoring translations of held-out verses."""
