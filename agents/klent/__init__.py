"""KLENT (Ota and others, 2026): self-play without search. docs/klent.md gives the method."""
