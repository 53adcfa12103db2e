"""The command line. Nothing outside this package knows Click or prints."""
