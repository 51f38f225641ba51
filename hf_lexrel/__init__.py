"""How do two words in different languages relate?"""
