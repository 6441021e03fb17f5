"""Loopback servers that stand in for each source's service, for the tests and `make demo`.

`python -m standins FOLDER` starts them all, writes a `FILWORDNET_CONFIG` folder and the
Connections that lead to them, and serves until stopped. `launch.serve_all` does so in-process.
"""
