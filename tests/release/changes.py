def changes(then, now, where=""):
    """What `then` had and `now` has not. A dictionary may have gained keys, at any depth."""
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{where}/{key} is gone" for key in then if key not in now]
        kept = [key for key in then if key in now]
        return gone + [c for key in kept for c in changes(then[key], now[key], f"{where}/{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [c for n in range(len(then)) for c in changes(then[n], now[n], f"{where}/{n}")]
    return [] if (type(then), then) == (type(now), now) else [f"{where} was {then!r}, is {now!r}"]
