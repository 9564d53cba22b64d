"""Basic strategy: which move?"""
