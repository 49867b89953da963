"""The web page of a result."""
