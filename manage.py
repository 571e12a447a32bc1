#!/usr/bin/env python3
"""The same as the `uthan` command."""

from fieldstudy.cli import main

if __name__ == "__main__":
    main()
