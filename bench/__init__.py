"""Benchmarks of pencil-check. From the repository's top: python3 -m bench [PART...]"""
