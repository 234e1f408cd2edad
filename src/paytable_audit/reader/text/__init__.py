"""What a piece of text is or says, with no regard to where it stands."""
