"""The Classes screen: the tree of entities, and each call finding its method."""
