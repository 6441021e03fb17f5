"""Starts Airflow on this machine and drives it, for the Makefile. Not part of the wheel."""

from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
LOCAL = PROJECT / ".local"
LOOPBACK = "127.0.0.1"
