"""Runs published test cases through `sluice run`, for the tests and for the plots."""
