"""The roster: people whom the team knows by name, each with a link and a card of their own."""
