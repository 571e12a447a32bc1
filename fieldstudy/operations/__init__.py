"""Running an installation: its processes, upgrades, backups and health."""
