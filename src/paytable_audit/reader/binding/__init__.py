"""A proposal and a game's declared axes give bets, or a refusal with its reason."""
