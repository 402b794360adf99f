"""Guess Who: boards, strategy trees and the two-player game."""
