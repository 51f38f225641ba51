"""What is this language like?"""
