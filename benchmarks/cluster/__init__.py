"""Proofs on the services of `make cluster`: python -m benchmarks.cluster"""
