"""The subcommands of `inkdigit`. Each has `add_arguments(parser)` and `run(args)`."""
