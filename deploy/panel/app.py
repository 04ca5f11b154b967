"""The file for a hosting panel to run. It does what the `bullhop` command does."""

import runpy

runpy.run_module("bot", run_name="__main__")
