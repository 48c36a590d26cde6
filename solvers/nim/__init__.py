"""The rules of Nim, and two searches for a winning move.

A search only decides whether a move wins, so it undoes every move that it places.
"""
