"""Numbers and lists in sentences."""


def exact(number: float) -> str:
    """With all its digits, so that two radii or places never look the same."""
    return f"{number:.15g}"


def counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
