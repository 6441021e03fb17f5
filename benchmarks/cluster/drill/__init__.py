"""The fault drill: python -m benchmarks.cluster.drill"""
