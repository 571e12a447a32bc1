"""The pages on which a researcher changes a study's design, tries it and publishes it."""
