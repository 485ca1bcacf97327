/** The map's value for the key, made on first use. */
export function once<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/** The first item for each key, in their order. */
export const firstOfEach = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] =>
  [...Map.groupBy(items, keyOf).values()].flatMap((group) => group.slice(0, 1));
