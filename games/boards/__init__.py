"""Small board games for two, without chance. `base.BoardGame` holds what they share."""
