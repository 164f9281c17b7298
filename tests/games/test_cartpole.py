import pytest

from games.cartpole import Cart, advance, has_failed


def test_pushing_right_from_rest_gives_the_reference_numbers():
    carts = [Cart()]
    while not has_failed(carts[-1]):
        carts.append(advance(carts[-1], True, False))
    assert carts[1] == pytest.approx((0, 0.195122, 0, -0.292683), abs=1e-6)
    assert carts[2] == pytest.approx((0.003902, 0.390244, -0.005854, -0.585366), abs=1e-6)
    assert len(carts) - 1 == 9
