#!/usr/bin/env python
"""The `emperor` command, for a checkout."""

from emperor_site.cli import main

if __name__ == "__main__":
    main()
