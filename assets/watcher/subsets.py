Set = list[int]
Sets = list[Set]


def subsets(items: Set, chosen: Set, found: Sets) -> Sets:
    if not items:
        found.append(chosen)
        return found
    chosen.append(items[0])
    subsets(items[1:], chosen, found)
    chosen.pop()
    subsets(items[1:], chosen, found)
    return found
