from agents.cartpole.boxes import box_of
from agents.core import make_learner
from games.cartpole import Cart


def longest_trials(name, preset, seeds):
    runs = (make_learner(name, seed=seed, preset=preset) for seed in range(seeds))
    return (list(run)[-1].metrics["longest_trial"] for run in runs)


def test_a_value_on_an_edge_belongs_to_the_upper_box():
    assert box_of(Cart()) == 85
    assert box_of(Cart(0.8, -0.5, -1e-9, 0.0)) == 85 + 1 - 9


def test_the_critic_balances_the_pole_where_its_rivals_do_not():
    assert sum(steps == 100_000 for steps in longest_trials("ase-ace", "default", 20)) >= 8
    assert 100 < max(longest_trials("ase-ace", "alone", 20)) < 10_000
    assert 100 < max(longest_trials("ase-ace", "boxes", 20)) < 100_000


def test_the_networks_need_their_hidden_units():
    assert 100_000 in longest_trials("anderson", "default", 10)
    assert max(longest_trials("anderson", "linear", 1)) < 2000
