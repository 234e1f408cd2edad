"""Turn a binding's figures into bets, and the bets into tables."""
