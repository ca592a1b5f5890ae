"""``mujoco_py.const``: mujoco's enums and constants as plain numbers, without the prefix "mj"."""

import mujoco

for _name, _value in vars(mujoco).items():
    _members = getattr(_value, "__members__", {}) if _name.startswith("mjt") else {}
    globals().update({key[2:]: int(member) for key, member in _members.items()})
    if _name.startswith("mj") and _name[2:].isupper():
        globals()[_name[2:]] = _value
