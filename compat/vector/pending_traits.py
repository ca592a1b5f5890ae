"""Traits of the vector envs that are not in the table of releases yet."""

from ..releases import Release, _Trait


class _Pending:
    # Vector envs
    vector_of_one_is_plain = _Trait("0.12.6", "0.14")
    vector_envs_describe_themselves = _Trait(since="0.20")
    vector_actions_are_batched = _Trait(since="0.22")
    vector_helpers_take_space_first = _Trait(since="0.22")
    vector_keeps_terminal_observation = _Trait("0.22", "0.25")
    vector_keeps_final_info = _Trait(since="0.26.2")
    vector_infos_are_dicts = _Trait(since="0.24")
    vector_steps_in_five_values = _Trait(since="0.25")
    vector_make_checks_later_envs = _Trait("0.24.1", "0.25")
    vector_make_checks_first_env = _Trait(since="0.25")
    batches_keep_discrete_start = _Trait(since="0.23")
    batches_copy_generators = _Trait(since="0.24")


for _name, _trait in vars(_Pending).items():
    if isinstance(_trait, _Trait) and not hasattr(Release, _name):
        _trait.__set_name__(Release, _name)
        setattr(Release, _name, _trait)
