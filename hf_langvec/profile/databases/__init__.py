"""Predict the features of WALS and Grambank from the signals that the profile measures in a text."""
