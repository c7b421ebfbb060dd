"""An offline, hands-free game master for Atomic Days.

The public surface is the command line (docs/commands.md). Every module is internal.
"""
