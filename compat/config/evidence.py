"""What a project's code shows of the releases that it can run on."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from .code import Code, Site
from .env_ids import ID_PATTERN, traits_for_id

CONVENTIONS = "calling conventions"
_TESTS_THE_RELEASE = re.compile(
    r"(try|except)\b|(el)?if\b.*(version|len\(|hasattr|isinstance)", re.I
)
_DEFINITION = re.compile(r"(?:def|class)\s+(\w+)")
_ENV = re.compile(r"env|super\(", re.I)
_OLD_NAMES = {
    r"wrappers\.Monitor\b|wrappers import Monitor": ("Monitor", "has_monitor"),
    r"FlattenDictWrapper\(": ("FlattenDictWrapper", "has_flatten_dict_wrapper"),
    r"control import rendering": ("the module rendering", "!envs_draw_with_pygame"),
    r"gym\.GoalEnv\b": ("GoalEnv", "goal_envs"),
    r"spec\.timestep_limit\b": ("timestep_limit", "spaces_share_one_generator"),
}
_KEYWORDS_OF_MAKE = {
    "disable_env_checker": "make_takes_options",
    "autoreset": "make_takes_options",
    "new_step_api": "wrappers_convert_steps",
    "apply_api_compatibility": "!four_value_step",
}
# The envs of Atari and of other packages took these keywords for themselves.
_KEYWORDS_FOR_GYMS_ENVS = {
    "render_mode": "envs_have_render_mode",
    "max_episode_steps": "make_takes_options",
    "continuous": "box2d_variants_are_arguments",
    "enable_wind": "lander_has_wind",
}


class Evidence(NamedTuple):
    """Something in the code that only some releases allow."""

    what: str
    place: str
    traits: str  # As in "a !b|c": the release has a and lacks b, or else it has c.
    subject: str  # However many pieces on one subject speak against a release, they count once.
    is_in_script: bool
    is_decisive: bool  # Otherwise the code may run all the same, so it only breaks ties.

    def allows(self, release: object) -> bool:
        """Say whether the code could run on a release."""
        return any(
            all(getattr(release, t.lstrip("!")) != t.startswith("!") for t in traits.split())
            for traits in self.traits.split("|")
        )

    def __str__(self) -> str:
        return f"{self.what} at {self.place}"


def of_gym(code: Code) -> list[Evidence]:
    """Find the first piece of each kind."""
    if not any("gym" in name and name != "gymnasium" for name in code.packages):
        return []
    found = [*_ids(code), *_names(code), *_keywords_of_make(code), *_underscore_methods(code)]
    if code.has(r"gym\.make\(") or not code.packages & {"pettingzoo", "supersuit"}:
        found += _conventions(code, is_made=code.has(r"make\w*\("))
    return found


def of_pettingzoo(code: Code) -> list[Evidence]:
    """Do the same for PettingZoo, whose releases have the same names for the same conventions."""
    if not code.packages & {"pettingzoo", "supersuit"}:
        return []
    find = _Finder(code)
    last = list(code.sites(r"\.last\("))
    has_gyms_envs = code.has(r"gym\.make\(")
    mpe = r"(?<!\w)simple_?(?!speaker)\w*_v"
    return [
        *find("four values from last()", "four_value_step", (s for s in last if _count(s) == 4)),
        *find("five values from last()", "!four_value_step", (s for s in last if _count(s) == 5)),
        *find("dones", "four_value_step", r"env\.dones\b|_was_done_step|_dones_step_first"),
        *find(
            "from_parallel", "bare_reset", r"(from|import) (to|from)_parallel\b|\bfrom_parallel\("
        ),
        *find("an MPE game of -v2", "!mpe_v3", f"{mpe}[012]\\b", subject="games"),
        *find("an MPE game of -v3", "mpe_v3 has_mpe", f"{mpe}3\\b", subject="games"),
        *find("pettingzoo.magent", "has_magent", r"pettingzoo\.magent\b", subject="games"),
        *(() if has_gyms_envs else _conventions(code, is_made=True, of_games=True)),
    ]


class _Finder:
    """Makes evidence of the first site that is sure to run."""

    def __init__(self, code: Code) -> None:
        self._code = code

    def __call__(
        self,
        what: str,
        traits: str,
        sites: str | Iterable[Site],
        *,
        subject: str = CONVENTIONS,
        is_decisive: bool = True,
    ) -> list[Evidence]:
        sites = self._code.sites(sites) if isinstance(sites, str) else sites
        for site in filter(self.counts, sites):
            place = site.module.place(site.match.start())
            return [Evidence(what, place, traits, subject, site.module.is_script, is_decisive)]
        return []

    def counts(self, site: Site) -> bool:
        """Leave out code that is written for Gymnasium, adapts to the release, or is not used."""
        if any(name.partition(".")[0] == "gymnasium" for name in site.module.imports):
            return False
        headers = [site.before.lstrip(), *(block.header for block in site.blocks())]
        if any(map(_TESTS_THE_RELEASE.match, headers[:3])):
            return False
        if "__main__" in headers[-1]:
            return site.module.is_script
        if (defined := _DEFINITION.match(headers[-1])) is None:
            return True
        return site.module.is_script or self._code.count(defined[1]) > 1


def _ids(code: Code) -> Iterator[Evidence]:
    """An id that is sure to be made counts alone. Of those that may be made, any one will do."""
    find = _Finder(code)
    given = [id for word in code.arguments for id in re.findall(f"(?:^|=)({ID_PATTERN})$", word)]
    possible: dict[str, Evidence] = {}
    own = {site.match[1] for site in code.sites(r"""register\(\s*(?:id\s*=\s*)?["']([^"']*)""")}
    for site in code.sites(r"""-v\d+["']"""):
        named = re.search(rf"""["']({ID_PATTERN})$""", site.before + site.match[0][:-1])
        if named is None or (id := named[1]) in possible or id in own:
            continue
        start = site.match.start() - len(site.before) + named.start()
        lead = site.module.text[max(start - 200, 0) : start].rstrip().rpartition("\n")[2]
        if re.search(r"(==|!=|\bin\b|choices|help)[^=]*$", lead):
            continue
        is_made = re.search(r"make\w*\(\s*(\w+\s*=\s*)?$", lead)
        is_optional = any(re.match(r"(el)?if (?!__name__)|else", b.header) for b in site.blocks())
        for found in find(f"the id {id}", traits_for_id(id), [site], subject=id):
            if is_made and not is_optional:
                yield found
            else:
                possible[id] = found
    for id in given:
        yield Evidence(f"the id {id}", "the command line", traits_for_id(id), id, True, True)
    if possible and not given and code.has(r"make\w*\(\s*[^\s\"']|if .*:\s*.*make\w*\("):
        pieces = [found for found in possible.values() if found.is_in_script]
        pieces = pieces or list(possible.values())
        yield pieces[0]._replace(traits="|".join(found.traits for found in pieces))


def _names(code: Code) -> Iterator[Evidence]:
    find = _Finder(code)
    prng = r"spaces\.prng\b|gym\.spaces import [^\n]*\bprng\b"
    yield from find("gym.spaces.prng", "spaces_share_one_generator", prng, subject="prng")
    for key, traits in (("ale.lives", "atari_is_built_in"), ("lives", "!atari_is_built_in")):
        pattern = rf"""\[["']{key}["']\](?!\s*=[^=])"""
        sites = (site for site in code.sites(pattern) if "info" in site.before)
        yield from find(f"info['{key}']", traits, sites, subject="lives")
    draws = r"np_random\.integers\("
    yield from find("np_random.integers()", "!hashed_seeding", draws, subject="draws")
    for pattern, (name, traits) in _OLD_NAMES.items():  # The stand-in has them in every release.
        yield from find(name, traits, pattern, subject=name, is_decisive=False)


def _keywords_of_make(code: Code) -> Iterator[Evidence]:
    find, calls = _Finder(code), [(site, site.arguments) for site in code.sites(r"gym\.make\(")]
    is_gyms = not code.has(r"register\(|ale_py|[aA]tari")
    for keyword, traits in {**_KEYWORDS_OF_MAKE, **_KEYWORDS_FOR_GYMS_ENVS}.items():
        given = [(site, text) for site, text in calls if keyword in _keywords(text)]
        for site, text in given[:20]:
            is_sure = keyword in _KEYWORDS_OF_MAKE or (is_gyms and _names_gyms_env(text))
            yield from find(f"gym.make({keyword}=)", traits, [site], is_decisive=is_sure)


def _keywords(arguments: str) -> list[str]:
    return re.findall(r"(\w+)\s*=(?!=)", arguments)


def _names_gyms_env(arguments: str) -> bool:
    families = "CartPole|MountainCar|Pendulum|Acrobot|Lunar|Bipedal|CarRacing|Frozen|Taxi|Blackjack"
    families += "|Cliff|Hopper|Walker2d|HalfCheetah|Ant-|Humanoid-|Swimmer|Reacher-|Inverted"
    return bool(re.match(rf"""\s*(id\s*=\s*)?["']({families})(?!\w*(Bullet|Env))""", arguments))


def _underscore_methods(code: Code) -> Iterator[Evidence]:
    find = _Finder(code)
    for site in code.sites(r"def _(step|reset|observation|action|reward)\("):
        name, cls = site.match[1], next(site.blocks(), None)
        if cls is None or re.search(rf"def {name}\(|self\._{name}\b", cls.body):
            continue
        what = f"the method _{name}"
        if re.search(r"\((gym\.(core\.)?)?(Observation|Action|Reward|)Wrapper\)", cls.header):
            yield from find(what, "wrappers_call_hooks", [site], subject="hooks")
        elif re.search(r"\((gym\.(core\.)?)?Env[,)]", cls.header) and name == "step":
            # Under later releases, gym.make connects these methods.
            traits = "make_connects_hooks|" * code.has(r"register\(") + "public_methods_call_hooks"
            yield from find(what, traits, [site], subject="hooks", is_decisive="|" not in traits)


def _conventions(code: Code, is_made: bool, of_games: bool = False) -> list[Evidence]:
    find = _Finder(code)
    # These hand out the new forms, whichever release is chosen.
    is_sure = is_made and not code.has(r"compat\.(upgrade|make)\(|import gymnasium|from gymnasium")
    has_limit = code.has(r"max_episode_steps")

    def calls(name: str, test: Callable[[Site], object]) -> Iterator[Site]:
        return (site for site in code.sites(rf"\.{name}\(") if test(site) and _is_on_env(site))

    def is_pair(site: Site) -> bool:
        return _count(site) == 2 and bool(
            re.search(r",\s*(_+|[\w.]*infos?\w*)\W*=", site.statement)
        )

    def takes(keyword: str) -> Callable[[Site], object]:
        return lambda site: keyword in _keywords(site.arguments)

    five = "!four_value_step" + "|wrappers_convert_steps" * code.has("new_step_api")
    pairs = calls("reset", lambda site: is_pair(site) and "return_info" not in site.arguments)
    modes = calls("render", lambda site: re.match(r"""\s*(mode\s*=|["'])""", site.arguments))
    # A vector env of a trainer's gives four values, and has seed(), in every era.
    fours = calls("step", lambda site: _count(site) == 4 and "vec" not in site.statement.lower())
    found = [
        *find("four values from step()", "four_value_step", fours, is_decisive=is_made),
        *find("env.seed()", "seed_method", calls("seed", bool), is_decisive=not of_games),
        *find("render(mode)", "render_mode_per_call", modes, is_decisive=is_made),
        *find(
            "five values from step()",
            five,
            calls("step", lambda site: _count(site) == 5),
            is_decisive=is_sure and (has_limit or not _invents(code, "step", 5)),
        ),
        *find(
            "a pair from reset()",
            "!bare_reset",
            pairs,
            is_decisive=is_sure and not _invents(code, "reset", 2),
        ),
    ]
    if of_games:
        return found
    for keyword, traits in (("seed", ""), ("return_info", " bare_reset")):
        sites = calls("reset", takes(keyword))
        is_own = code.has(rf"def reset\([^)]*\b{keyword}\b")
        of_base = [site for site in calls("reset", takes(keyword)) if _is_in_base_env(site)]
        what, decides = f"reset({keyword}=)", bool(of_base) or (is_sure and not is_own)
        found += find(what, f"reset_takes_seed{traits}", chain(of_base, sites), is_decisive=decides)
    return found


def _is_on_env(site: Site) -> bool:
    owner = site.before.rpartition("=")[2].strip()
    if re.search(r"space|random", owner):
        return False
    name, text = owner.rpartition(".")[2], site.module.text
    return bool(_ENV.search(owner)) or f"{name} = gym.make(" in text or f"{name}=gym.make(" in text


def _is_in_base_env(site: Site) -> bool:
    is_super = site.before.endswith(")") and "super(" in site.before
    return is_super and any("(gym.Env" in block.header for block in site.blocks())


def _count(site: Site) -> int:
    """Give the number of names that a call's result is unpacked into, or 0."""
    targets, equals, owner = site.statement.rpartition("=")
    if not equals or "," not in targets or "," in owner or "*" in targets:
        return 0
    return _length(targets.rpartition(":")[2] if "[" not in targets else targets)


def _length(items: str) -> int:
    items = items.strip()
    items = items[1:-1] if re.fullmatch(r"\([^()]*\)|\[[^\[\]]*\]", items) else items
    while (flat := re.sub(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}", "x", items)) != items:
        items = flat
    return len(items.strip().rstrip(",").split(","))


def _invents(code: Code, method: str, length: int) -> bool:
    """Say whether a method of the project's returns that many values, and was not given them."""
    for site in code.sites(rf"def {method}\("):
        body = site.own_block.body
        given = re.findall(rf"([^\n=]*)=[^\n=]*\.{method}\(", body)
        returned = re.findall(r"return[ \t]*(\([^()]*\)(?=\s*$|\s*\n)|[^\n]*)", body)
        if length in map(_length, returned) and length not in map(_length, given):
            return True
    return False
