"""Supervision, training and calibration of the cross-encoder."""
