"""`python -m inkdigit` is the `inkdigit` command."""

from inkdigit.host.cli.main import main

raise SystemExit(main())
