"""What a document declares: each fact with its rank, its scope and its place."""
