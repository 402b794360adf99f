"""A secret chosen to beat you: the zero-sum game of chapter 11."""
