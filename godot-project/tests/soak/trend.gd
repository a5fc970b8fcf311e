extends RefCounted
## Judges whether a measure grows from round to round.

## Caches and spare screens fill during these first rounds.
const WARM_UP_ROUNDS = 6
## The most that each measure may gain in a round.
const ALLOWED = {"nodes": 0.5, "objects": 50.0, "megabytes": 0.5}


## A complaint for each measure that grows. `readings` has a dictionary of them for each round.
static func complaints(readings: Array) -> Array:
	var found = []
	for measure in ALLOWED:
		var gain = gain_per_round(readings.map(func(reading): return reading[measure]))
		if gain > ALLOWED[measure]:
			found.append("%s grew by %.2f a round" % [measure, gain])
	return found


## The median of the slopes between every two rounds after the warm-up. That is the Theil-Sen
## estimator: a leak adds its whole rate to it, and a few odd readings barely move it.
static func gain_per_round(values: Array) -> float:
	var slopes = []
	for first in range(WARM_UP_ROUNDS, values.size()):
		for second in range(first + 1, values.size()):
			slopes.append(float(values[second] - values[first]) / (second - first))
	slopes.sort()
	return slopes[slopes.size() / 2]
