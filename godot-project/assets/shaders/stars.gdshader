// Stars of the panel's own colour. Moving `drift` slides the nearer layers faster.
shader_type canvas_item;

uniform vec2 drift = vec2(0.0);
uniform float brightness : hint_range(0.0, 1.0) = 0.8;

varying vec2 pixel;

// The layers repeat after this many cells, so that `drift` can wrap without a jump.
const float CELLS = 64.0;

vec3 scatter(vec2 cell) {
	vec3 mixed = fract(mod(cell, CELLS).xyx * vec3(0.1731, 0.3137, 0.7193));
	mixed += dot(mixed, mixed.yzx + 19.19);
	return fract((mixed.xxy + mixed.yzz) * mixed.zyx);
}

float layer(float spacing, float size) {
	vec2 place = pixel / spacing + drift + spacing;
	vec3 star = scatter(floor(place));
	float gap = distance(fract(place), 0.1 + 0.8 * star.xy) * spacing;
	return star.z * star.z * (1.0 - smoothstep(0.0, size, gap));
}

void vertex() {
	pixel = VERTEX;
}

void fragment() {
	COLOR.a *= brightness * (0.7 * layer(47.0, 1.3) + layer(109.0, 1.8) + 1.5 * layer(251.0, 2.4));
}
