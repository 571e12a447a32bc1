"""Field sessions: rosters, bundles, paper sheets, ODK and Kobo."""
