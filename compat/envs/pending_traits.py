"""Traits of the built-in envs that are not in the table of releases yet."""

from ..releases import Release, _Trait


class _Pending:
    # Built-in envs: conventions
    envs_step_in_five_values = _Trait(since="0.25")
    envs_reset_on_construction = _Trait(before="0.21")
    envs_draw_with_pygame = _Trait(since="0.22")
    entry_points_name_modules = _Trait(since="0.24")

    # Classic control
    float64_observations = _Trait(before="0.20")
    resets_take_bounds = _Trait(since="0.25")
    cartpole_chooses_integrator = _Trait(since="0.10.6")
    cartpole_squares_by_power = _Trait(since="0.17.2")
    cartpole_counts_beyond_terminated = _Trait(since="0.25")
    car_resets_on_construction = _Trait(before="0.12.1")
    car_has_force_and_gravity = _Trait(since="0.12.1")
    cars_have_goal_velocity = _Trait(since="0.14")
    cars_have_float32_bounds = _Trait(since="0.17")
    cars_start_anywhere = _Trait("0.25", "0.25.1")
    continuous_car_reads_action_bounds = _Trait(since="0.17.2")
    pendulum_has_gravity = _Trait(since="0.13")
    pendulum_has_mass_and_length = _Trait(since="0.15.4")
    pendulum_v1 = _Trait(since="0.21")
    acrobot_has_threshold = _Trait(since="0.12.1")
    rk4_passes_time = _Trait(before="0.20")

    # Toy text
    toy_text_uses_discrete_env = _Trait(before="0.22")
    discrete_env_resets_on_construction = _Trait(before="0.12")
    discrete_env_gives_ints = _Trait(since="0.17.3")
    ansi_gives_buffer = _Trait(before="0.12")
    lake_has_reward_range = _Trait(since="0.10.1")
    lake_has_lower_thresholds = _Trait(since="0.18.1")
    lake_v1 = _Trait(since="0.19")
    taxi_entry_point_names_module = _Trait(before="0.12")
    taxi_sets_passenger_down = _Trait(since="0.10.10")
    taxi_v3 = _Trait(since="0.15")
    taxi_draws_pictures = _Trait(since="0.24")
    taxi_masks_actions = _Trait(since="0.25")
    cliff_always_prints = _Trait(before="0.17.3")
    cliff_draws_pictures = _Trait(since="0.25.1")
    blackjack_rewards_are_floats = _Trait(since="0.17.2")
    blackjack_v1 = _Trait(since="0.20")
    blackjack_picks_suit_at_reset = _Trait(since="0.25")
    has_nchain = _Trait(before="0.20")


for _name, _trait in vars(_Pending).items():
    if isinstance(_trait, _Trait) and not hasattr(Release, _name):
        setattr(Release, _name, _trait)
