"""Calls into distutils. tests/oracle checks the record against Python 3.9's own."""

LOOSE = ["1.9.0", "1.10", "1.10.0", "1.10.0rc1", "2.0+cpu"]
STRICT = ["1.9", "1.10b1", "1.10", "1.10.0"]
RECORDED = [
    "=<<<<>=<<<>>=<<>>>=<>>>>=",
    "=<<<>=<<>>==>>==",
    [2, 0, "+", "cpu"],
    [1, 1, 0, 0],
]


def outcomes(version, util):
    def table(cls, texts):
        signs = (
            "=" if cls(a) == b else "<" if cls(a) < cls(b) else ">" for a in texts for b in texts
        )
        return "".join(signs)

    return [
        table(version.LooseVersion, LOOSE),
        table(version.StrictVersion, STRICT),
        version.LooseVersion(LOOSE[-1]).version,
        list(map(util.strtobool, ["Yes", "on", "F", "0"])),
    ]
