"""KLENT (Ota and others, 2026): self-play without search. docs/agents.md gives the method."""
