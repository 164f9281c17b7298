"""What a Python bot imports as `kit`, and what runs it. These are handed out, never imported."""
