"""`python -m inkdigit` is the `inkdigit` command."""

from inkdigit.cli import main

raise SystemExit(main())
