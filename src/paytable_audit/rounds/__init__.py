"""Check a bet history against a site's tables. `check` is the way in, and docs/rounds.md describes the steps."""
