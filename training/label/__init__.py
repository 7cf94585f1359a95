"""Footage in, a data set for the trainer out (3.1 to 3.3). `gtl label` and `gtl import` both end here."""
