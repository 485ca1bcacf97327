/** The map's value for the key, made on first use. */
export function once<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const value = make();
  map.set(key, value);
  return value;
}

/** The first item for each key, in their order. */
export function firstOfEach<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const firsts = new Map<string, Item>();
  for (const item of items) once(firsts, keyOf(item), () => item);
  return [...firsts.values()];
}

/** The items that share a key, group by group. */
export const groupedBy = <Item>(items: Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] =>
  [...Map.groupBy(items, keyOf).values()] as [Item, ...Item[]][];

/** A list that grew by `push`, `filter` or `flatMap` keeps room for 17 items, which adds up in a large audit. */
export const trimmed = <Item>(items: Item[]): Item[] => items.slice();
