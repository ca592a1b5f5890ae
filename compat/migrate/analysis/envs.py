"""Start the flow at everything that makes an env, and collect what is done to each."""

from __future__ import annotations

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from ..gym_names import MAKE, REGISTER, SEEDERS, VECTOR_MAKERS, is_recorder, wrapper_named
from .calls import Calls
from .classes import Class, decorators, receiver
from .flow import CALL, ITEM, Flow, Value
from .observation import Observation
from .origins import GAMES, Kind, Origin, Use
from .scopes import FUNCTIONS, argument, keyword, last_name, parameters, start

GAME = re.compile(r"pettingzoo\.(\w+)\.(\w+_v\d+)(?:\.(env|raw_env|parallel_env))?")
_CONVERSIONS = {
    "to_parallel": Kind.PARALLEL,
    "aec_to_parallel": Kind.PARALLEL,
    "from_parallel": Kind.AEC,
    "parallel_to_aec": Kind.AEC,
}
_INSPECTORS = ("getattr", "hasattr", "setattr", "isinstance", "issubclass", "vars")


class Envs(Flow):
    """A project's envs, their generators, and every use of them."""

    def __init__(self, calls: Calls, has_target: bool, observed: Observation | None) -> None:
        super().__init__(calls)
        self._has_target, self._observed = has_target, observed
        self.origins: dict[ast.AST, Origin] = {}
        self.selves: dict[Class, Origin] = {}
        self.wrapping: dict[ast.expr, Origin] = {}  # Each argument that a wrapper is given.
        self.strangers: list[Origin] = []  # Those of them that are not known envs.
        self.inspections: dict[ast.Call, set[Origin]] = defaultdict(set)
        self.classes_taken: list[tuple[ast.expr, Origin]] = []  # type(env) and env.__class__.
        self.registrations = list(self.symbols.calls(*REGISTER))
        self._inners: dict[Class, Origin] = {}
        self._touched: dict[ast.Attribute, set[Origin]] = defaultdict(set)
        self._start_classes()
        self._start_calls()
        if observed:
            self._drain()
            self._start_observed(observed)
        self.run()
        self._link_registrations()
        for given, wrapper in self.wrapping.items():
            kinds = {origin.kind for origin in self.origins_at(given)}
            kinds -= {Kind.FOREIGN} if observed else set()
            if not kinds or kinds & {Kind.FOREIGN, Kind.DOWNGRADED}:
                self.strangers.append(Origin(Kind.FOREIGN, given))
                self._put_within(wrapper, self.strangers[-1])
        self.uses: dict[str, list[Use]] = defaultdict(list)
        self.use_at: dict[ast.AST, Use] = {}
        self.generator_uses: list[Use] = []
        self._collect_uses()

    def env_classes(self) -> list[Class]:
        """Give the classes that keep an env's conventions, wrappers and proxies among them."""
        return list(self.selves)

    def _origin(self, kind: Kind, node: ast.AST, cls: Class | None = None) -> Origin:
        if node not in self.origins:
            self.origins[node] = Origin(kind, node, cls)
        self.add(node, Value(self.origins[node]))
        return self.origins[node]

    # Starting points.

    def _start_classes(self) -> None:
        classes = [cls for cls in self.calls.classes.values() if cls.is_env]
        for cls in classes:
            self.selves[cls] = Origin(Kind.SELF, cls.node, cls)
            if cls.is_wrapper:
                self._inners[cls] = Origin(Kind.INNER, cls.node, cls)
                self.selves[cls].inner.add(self._inners[cls])
        for cls in classes:
            self._start_instances(cls)
            init = cls.own("__init__") if cls.is_wrapper else None
            if init and len(parameters(init)) > 1:
                self.add(parameters(init)[1], Value(self._inners[cls]))

    def _start_instances(self, cls: Class) -> None:
        own = self.selves[cls]
        for ancestor in cls.lineage:  # A mixin's self is an env too.
            for method in ancestor.methods() if ancestor is cls or not ancestor.is_env else ():
                if (arg := receiver(method)) and method.name != "__new__":
                    self.add(arg, Value(own, (CALL,) * ("classmethod" in decorators(method))))
        for node in self.symbols.references.get(cls.node, ()):
            if call := self.index.call_of(node):
                built = self._origin(Kind.BUILT, call, cls)
                if cls.is_proxy:
                    built.inner = own.inner
                elif cls.is_wrapper:
                    self._wrap(built, call)
            elif not self._is_only_named(node):
                self.add(node, Value(own, (CALL,)))

    def _is_only_named(self, node: ast.expr) -> bool:
        """Say whether a class is named as a base or in an annotation, or given another name."""
        parent = self.index.parents[node]
        if self.symbols.is_alias(node):
            return True
        while isinstance(parent, (ast.Subscript, ast.Tuple, ast.List, ast.BinOp)):
            node, parent = parent, self.index.parents[parent]
        notes = (getattr(parent, "annotation", None), getattr(parent, "returns", None))
        return node in notes or isinstance(parent, ast.ClassDef)

    def _wrap(self, wrapper: Origin, call: ast.Call) -> None:
        init = wrapper.cls and wrapper.cls.method("__init__")
        names = [arg.arg for arg in parameters(init[1])[1:]] if init else []
        if given := argument(call, 0, names[0] if names else "env"):
            self.wrapping[given] = wrapper

    def _put_within(self, wrapper: Origin, origin: Origin) -> None:
        wrapper.inner.add(origin)
        for cls in wrapper.cls.lineage if wrapper.cls else ():
            if cls in self._inners:
                self._inners[cls].inner.add(origin)

    def _start_calls(self) -> None:
        symbols = self.symbols
        for call in symbols.calls(*MAKE):
            self._identify(self._origin(Kind.MADE, call), call)
        for call in symbols.calls("compat.downgrade", "gymcompat.downgrade"):
            if not (keyword(call, "modern") or keyword(call, "pettingzoo")):
                self._origin(Kind.DOWNGRADED, call)
        for call in symbols.calls(*SEEDERS):
            self.origins[call] = Origin(Kind.GENERATOR, call)
            self.add(call, Value(self.origins[call], (0,)))
        for name, node in symbols.under("gym", "pettingzoo"):
            if (called := self.index.call_of(node)) is None:
                continue
            if wrapper_named(name):
                self._wrap(self._origin(Kind.WRAPPED, called), called)
            elif (game := GAME.fullmatch(name)) and game[3]:
                self._origin(GAMES[game[3] == "parallel_env"], called).id = name
            elif name.startswith("pettingzoo.") and (kind := _CONVERSIONS.get(name.split(".")[-1])):
                self._wrap(self._origin(kind, called), called)
            elif self._has_target:
                self._start_for_target(name, called)
        for cls in self.calls.classes.values() if self._has_target else ():
            named = symbols.references.get(cls.node, ()) if cls.game_api else ()
            for call in filter(None, map(self.index.call_of, named)):
                self._origin(GAMES[cls.game_api == "ParallelEnv"], call, cls)

    def _start_for_target(self, name: str, call: ast.Call) -> None:
        if name in VECTOR_MAKERS:
            vector = self._origin(Kind.VECTOR, call)
            if name.endswith(".make"):
                vector.inner.add(self._identify(Origin(Kind.MADE, call), call))
        elif re.fullmatch(r"gym\.wrappers\.([a-z_]+\.)?[A-Z]\w+", name):
            self._wrap(self._origin(Kind.WRAPPED, call), call)
        elif re.fullmatch(r"pettingzoo\.utils\.[\w.]*Wrapper", name):
            self._wrap(self._origin(Kind.AEC, call), call)

    def _identify(self, origin: Origin, call: ast.Call) -> Origin:
        origin.id = self.text_of(argument(call, 0, "id"))
        seen = {id for id, *_ in self._seen(call, "made")}
        if origin.id is None and len(seen) == 1:
            origin.id, origin.is_computed = seen.pop(), True
        return origin

    def _seen(self, node: ast.AST, kind: str) -> list[Any]:
        return self._observed.at(self.index, node, kind) if self._observed else []

    def _start_observed(self, observed: Observation) -> None:
        """Take up the envs again where a run showed a call on one that was not followed there."""
        index = self.index
        made = [o for o in self.origins.values() if isinstance(o.node, ast.Call)]
        made = [o for o in made if o.kind is not Kind.GENERATOR and observed.ran(index, o.node)]
        for name in ("reset", "step", "seed", "render", "last"):
            nodes = list(filter(index.call_of, index.attributes.get(name, ())))
            lines = Counter((index.source_of(node), node.end_lineno) for node in nodes)
            for node in nodes:
                if lines[index.source_of(node), node.end_lineno] > 1 or self.origins_at(node.value):
                    continue
                for site in {
                    site for called, site, _ in self._seen(node, "call") if called == name
                }:
                    there = [o for o in made if observed.is_at(index, o.node, site)]
                    outermost = sorted(there, key=lambda origin: start(origin.node))[:1]
                    for origin in outermost or [o for o in made if not o.inner]:
                        for holder in self._holders(node.value):
                            self.add(holder, Value(origin))
                self._drain()

    def _holders(self, node: ast.expr) -> list[ast.AST]:
        """Give a value's variable or field, so that its other uses are followed too."""
        if isinstance(node, ast.Attribute):
            fields = self.calls.namesakes(node.attr, node)
            return [node, *(field for field in fields if isinstance(field.ctx, ast.Load))]
        bindings = self.index.reaching(node) if isinstance(node, ast.Name) else []
        return [node, *(b for b in bindings if isinstance(b, (ast.Name, ast.arg)))]

    def text_of(self, node: ast.expr | None) -> str | None:
        """Give the string that an expression must be."""
        value = node and self.index.sole_value(node)
        text = value.value if isinstance(value, ast.Constant) else None
        return text if isinstance(text, str) else None

    def entry_points(self, registration: ast.Call) -> list[ast.AST | str] | None:
        """Give what a registration's entry point stands for, or None if it is computed."""
        given = argument(registration, 1, "entry_point")
        if text := self.text_of(given):
            found = self.symbols.entry_point(text, self.index.source_of(registration).path)
        elif isinstance(given, ast.Lambda):
            return [given]
        elif given in self.symbols.of:
            found = self.symbols.of[given]
        else:
            return None
        return [s if isinstance(s, ast.AST) else str(s) for s in found] or [text or ""]

    def _link_registrations(self) -> None:
        by_id = defaultdict(list)
        for call in self.registrations:
            by_id[self.text_of(argument(call, 0, "id"))].append(call)
        in_vectors = [o for v in self.origins.values() for o in v.inner if o.node is v.node]
        for origin in (o for o in (*self.origins.values(), *in_vectors) if o.kind is Kind.MADE):
            rivals = by_id.get(origin.id.rpartition(":")[2], []) if origin.id else []
            near = [call for call in rivals if self.calls.are_connected(call, origin.node)]
            for call in near or rivals:
                origin.registration = call
                origin.inner.update(self.made_by(call))
            if self._has_target and self.registrations and not origin.inner:
                for cls in self._classes_behind(origin):
                    origin.registration = (
                        origin.registration or (by_id[None] or self.registrations)[0]
                    )
                    origin.inner.add(Origin(Kind.BUILT, origin.registration, cls))

    def _classes_behind(self, made: Origin) -> list[Class]:
        """Give the classes that a run showed, or else those given to a helper along with the id."""
        seen = {name for _, file, name in self._seen(made.node, "made") if file}
        for text in self.index.strings.get(made.id or "", ()) if not seen else ():
            call = self.index.parents[text]
            call = self.index.parents[call] if isinstance(call, ast.keyword) else call
            if isinstance(call, ast.Call) and self.calls.callees(call):
                given = (*call.args, *(keyword.value for keyword in call.keywords))
                seen |= {last_name(a) or (self.text_of(a) or "").rpartition(":")[2] for a in given}
        return [cls for cls in self.selves if cls.node.name in seen and not cls.is_wrapper]

    def is_entry_point(self, origin: Origin) -> bool:
        """Say whether an env is made by a function that is registered."""
        return any(origin in self.made_by(call) for call in self.registrations)

    def made_by(self, registration: ast.Call) -> Iterator[Origin]:
        """Give the envs that a registration's entry point gives."""
        for maker in self.entry_points(registration) or ():
            if isinstance(maker, ast.ClassDef) and self.calls.classes[maker] in self.selves:
                yield Origin(Kind.BUILT, registration, self.calls.classes[maker])
            elif isinstance(maker, (*FUNCTIONS, ast.Lambda)):
                yield from (v.origin for v in self.values.get(maker, ()) if v.path == (CALL,))

    # What the flow meets.

    def touched(self, attribute: ast.Attribute, origin: Origin) -> None:
        """Record a use, and follow the attributes that give an env or a generator."""
        self._touched[attribute].add(origin)
        name, cls = attribute.attr, origin.cls
        if origin.kind is Kind.GENERATOR or not isinstance(attribute.ctx, ast.Load):
            return
        parent = self.index.parents[attribute]
        if origin.kind is Kind.FOREIGN:
            if name in ("unwrapped", "env") and attribute in self.origins:
                self.add(attribute, Value(origin))
        elif name == "np_random" and origin.kind is not Kind.DOWNGRADED:
            self._origin(Kind.GENERATOR, attribute).inner.add(origin)
        elif name.endswith("_space") and last_name(parent) == "np_random":
            self._origin(Kind.GENERATOR, parent).inner.add(origin)
        elif origin.kind is Kind.DOWNGRADED:
            return
        elif name == "envs" and origin.kind is Kind.VECTOR:
            within = self.origins.setdefault(attribute, Origin(Kind.INNER, attribute))
            within.inner = origin.inner
            self.add(attribute, Value(within, (ITEM,)))
        elif name == "__class__":
            self._take_class(attribute, origin)
        elif name == "unwrapped":
            self._origin(Kind.UNWRAPPED, attribute).inner.add(origin)
        elif name == "env" and origin.kind is Kind.SELF and cls in self._inners:
            self.add(attribute, Value(self._inners[cls]))
        elif name == "env" and origin.kind is not Kind.UNWRAPPED and (not cls or cls.is_wrapper):
            self._origin(Kind.PEELED, attribute).inner.add(origin)

    def received(self, call: ast.Call, given: ast.expr, value: Value) -> bool:
        """Deal with what wrappers, base classes and gym's own functions are given."""
        name, origin = self.outside_name(call), value.origin
        if (wrapper := self.wrapping.get(given)) and not value.path:
            if origin.kind not in (Kind.FOREIGN, Kind.DOWNGRADED):
                self._put_within(wrapper, origin)
            return True
        if name in VECTOR_MAKERS and call in self.origins and value.path[-1:] == (CALL,):
            self._put_within(self.origins[call], origin)
            return True
        if is_recorder(name):
            return not value.path
        if name == "type" and len(call.args) == 1 and not value.path:
            self._take_class(call, origin)
            return True
        if name in _INSPECTORS:
            if not value.path and given is call.args[0]:
                self._inspected(call, name, origin)
            return name != "setattr" or given is call.args[0]
        if name in MAKE or name in REGISTER:
            return not value.path or given is argument(call, 1, "entry_point")
        if origin.kind is Kind.GENERATOR:
            return bool(name) and name not in ("copy.copy", "copy.deepcopy")
        if self.calls_its_parent(call):
            is_self = origin.kind is Kind.SELF and given is next(iter(call.args), None)
            is_init = last_name(call.func) == "__init__"
            return (is_self and not value.path) or (is_init and origin.kind is Kind.INNER)
        is_new = last_name(call.func) == "__new__"
        maker = getattr(self.index.function_of(call), "name", "")
        # What these make is followed from the copy.copy or the class that is called.
        if is_new and value.is_in(CALL) and maker not in ("__copy__", "__deepcopy__", "__new__"):
            self.add(call, value.taken_out())
        return is_new

    def _take_class(self, node: ast.expr, origin: Origin) -> None:
        if origin.kind in (Kind.FOREIGN, Kind.DOWNGRADED, Kind.GENERATOR):
            return
        self.classes_taken.append((node, origin))
        cls = origin.cls if origin.kind is Kind.BUILT else None
        self.add(node, Value(self.selves[cls] if cls else origin, (CALL,)))

    def _inspected(self, call: ast.Call, name: str, origin: Origin) -> None:
        function = self.index.function_of(call)
        cls = self.calls.class_around(call)
        hands_on = name == "getattr" and getattr(function, "name", "") == "__getattr__"
        if origin.kind in (Kind.FOREIGN, Kind.GENERATOR):
            return
        if not (hands_on and cls and not cls.is_env and not cls.bases + cls.subclasses):
            self.inspections[call].add(origin)
            return
        if not cls.is_proxy:
            cls.is_proxy, self.selves[cls] = True, Origin(Kind.SELF, cls.node, cls)
            self._start_instances(cls)
        self.selves[cls].inner.add(origin)

    def calls_its_parent(self, call: ast.Call) -> bool:
        """Say whether a call in an env's class is ``super().f()`` or ``Base.f(self)``."""
        cls = self.calls.class_around(call)
        if not isinstance(call.func, ast.Attribute) or cls not in self.selves:
            return False
        assert cls is not None
        owner = call.func.value
        if self.calls.is_super(owner) or self.calls.named_class(owner) in cls.lineage:
            return True
        name = self.symbols.dotted(owner)
        return name in cls.outside or (
            name.startswith("gym.") and name.endswith(("Env", "Wrapper"))
        )

    def _collect_uses(self) -> None:
        for node, origins in self._touched.items():
            known = {origin for origin in origins if origin.kind is not Kind.FOREIGN}
            use = Use(node, known, self.index.call_of(node), is_mixed=known != origins)
            if Kind.GENERATOR in use.kinds:
                self.generator_uses.append(use)
            elif known:
                self.use_at[node] = use
                self.uses[self._public_name(node.attr, known)].append(use)
        for name in ("step", "reset", "seed", "render", "close"):
            for node in (
                *self.index.attributes.get(name, ()),
                *self.index.attributes.get(f"_{name}", ()),
            ):
                call = self.index.call_of(node)
                if call and node not in self._touched and self.calls_its_parent(call):
                    cls = self.calls.class_around(call)
                    assert cls is not None
                    own, passes_self = {self.selves[cls]}, not self.calls.is_super(node.value)
                    use = Use(node, own, call, above=cls, passes_self=passes_self)
                    self.uses[self._public_name(node.attr, own)].append(use)

    @staticmethod
    def _public_name(name: str, origins: set[Origin]) -> str:
        is_hook = name[0] == "_" and any(o.cls and name[1:] in o.cls.hooks for o in origins)
        return name[1:] if is_hook else name
