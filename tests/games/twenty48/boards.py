from hypothesis import strategies as st

ANY_SIZE = st.integers(2, 8)


@st.composite
def boards(draw, sizes=ANY_SIZE, top=20):
    """Boards with a few kinds of tile, so that merges are common."""
    count = draw(sizes) ** 2
    exponents = draw(st.lists(st.integers(1, top), min_size=1, max_size=6))
    tiles = st.sampled_from([0, *(2**exponent for exponent in exponents)])
    return tuple(draw(st.lists(tiles, min_size=count, max_size=count).filter(any)))
