"""What a study asks, and what an answer means. Everything else in `annotation` stands on this."""
