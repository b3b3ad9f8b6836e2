"""Ratings that start afresh, and their champions."""

FEATURES = ()
