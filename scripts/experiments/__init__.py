"""One function for each published claim. Each runs its experiment, and returns a Finding."""
