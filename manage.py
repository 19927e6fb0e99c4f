#!/usr/bin/env python
from spiderette_site.cli import main

if __name__ == "__main__":
    main()
