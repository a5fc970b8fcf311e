extends RefCounted
## Builds values for `use_parameters`.


## A dictionary for each row, with `names` as its keys. A short row is filled with null.
static func named_parameters(names: Array, rows: Array) -> Array:
	var named: Array = []
	for row: Variant in rows:
		var values: Array = row if row is Array else [row]
		var entry: Dictionary = {}
		for index: int in names.size():
			entry[names[index]] = values[index] if index < values.size() else null
		named.append(entry)
	return named
