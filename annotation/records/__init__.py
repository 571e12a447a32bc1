"""What participants say, however it travels: receiving it, counting it, and erasing it on withdrawal."""
