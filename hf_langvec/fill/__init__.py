"""Fill the gaps of anyone's database: read it, place its languages, test the model on it, and predict."""
